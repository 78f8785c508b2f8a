#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Plays the last seconds of a match again, as for a kill-cam, while the match goes on.</summary>
    public sealed unsafe class InstantReplay : NativeObject
    {
        /// <summary>The session needs KeepPast.</summary>
        public InstantReplay(Session session, TimeSpan length)
        {
            IntPtr made;
            Adopt(retick_instant_replay_new(session.Handle, length.TotalSeconds, &made), &made);
            Game = session.Game;
            World = new(Game.World.Names, this, isReadOnly: true) { Address = Status->World };
            PreviousWorld = new(Game.World.Names, this, isReadOnly: true) { Address = Status->PreviousWorld };
        }

        public Game Game { get; }
        public World World { get; }
        public World PreviousWorld { get; }
        public double Blend => Status->Blend;
        public bool AtEnd => Status->AtEnd != 0;

        private InstantReplayStatus* Status
        {
            get
            {
                InstantReplayStatus* status;
                Check(retick_instant_replay_get_status(Handle, &status));
                return status;
            }
        }

        /// <summary>
        /// Simulates the ticks that are due since the first call. For slow motion, give it a slower clock.
        /// </summary>
        public void Update(TimeSpan now) => Check(retick_instant_replay_update(Handle, now.TotalSeconds));

        /// <summary>Those of the last update.</summary>
        public Reports<GameEvent<T>> Events<T>() where T : unmanaged =>
            new(this, static (NativeObject replay, int _, ref nuint index) =>
            {
                for (Event* found; Check(retick_instant_replay_event(replay.Handle, index++, &found));)
                {
                    if (GameEvent<T>.From(found) is { } wanted)
                    {
                        return wanted;
                    }
                }
                return null;
            });

        private protected override int Free(HandleRef owned) => retick_instant_replay_free(owned);
    }
}
