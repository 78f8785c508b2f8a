#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Writes a replay. Dispose finishes the file, and throws any error that the recording met.</summary>
    public sealed unsafe class ReplayWriter : NativeObject
    {
        /// <summary>The tick rate must be that of the steps that it records.</summary>
        public ReplayWriter(string path, Game game, int tickRate)
        {
            IntPtr made;
            Adopt(retick_replay_writer_new(path, game.InputType, tickRate, &made), &made);
        }

        /// <summary>The world that the next step starts from.</summary>
        public void Start(World world) => Check(retick_replay_writer_start(Handle, world.Handle));

        /// <summary>A step's inputs, and the world after it.</summary>
        public void Record(Inputs inputs, World world) =>
            Check(retick_replay_writer_record(Handle, inputs.Handle, world.Handle));

        private protected override int Free(HandleRef owned) => retick_replay_writer_free(owned);
    }

    public sealed unsafe class ReplayPlayer : NativeObject
    {
        public ReplayPlayer(string path, Game game)
        {
            IntPtr made, world;
            long first, last;
            Native.Game described = game.Describe();
            Adopt(retick_replay_player_new(path, &described, &made), &made);
            Check(retick_replay_player_ticks(Handle, &first, &last));
            Check(retick_replay_player_world(Handle, &world));
            (Game, FirstTick, LastTick) = (game, first, last);
            World = new(game.World.Names, this, isReadOnly: true) { Address = world };
        }

        public Game Game { get; }
        public long FirstTick { get; }
        public long LastTick { get; }
        public World World { get; }

        /// <summary>Plays one tick, and checks its hash. False at the end.</summary>
        public bool Step() => Check(retick_replay_player_step(Handle));

        public void Seek(long tick) => Check(retick_replay_player_seek(Handle, tick));

        private protected override int Free(HandleRef owned) => retick_replay_player_free(owned);
    }
}
