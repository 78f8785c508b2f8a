#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Writes a replay. Dispose finishes the file, and throws any error that the recording met.</summary>
    public sealed unsafe class ReplayWriter : NativeObject
    {
        /// <summary>The tick rate must be that of the steps that it records.</summary>
        public ReplayWriter(string path, Game game, int tickRate) : base(IntPtr.Zero)
        {
            IntPtr made;
            Check(retick_replay_writer_new(path, game.InputType, tickRate, &made));
            Handle = made;
        }

        /// <summary>The world that the next step starts from.</summary>
        public void Start(World world) => Check(retick_replay_writer_start(Handle, world.Handle));

        /// <summary>A step's inputs, and the world after it.</summary>
        public void Record(Inputs inputs, World world) =>
            Check(retick_replay_writer_record(Handle, inputs.Handle, world.Handle));

        private protected override void Free(IntPtr owned) => Freed(retick_replay_writer_free(owned));
    }

    public sealed unsafe class ReplayPlayer : NativeObject
    {
        private readonly Game game;

        public ReplayPlayer(string path, Game game) : base(IntPtr.Zero)
        {
            this.game = game;
            IntPtr made, world;
            long first, last;
            Native.Game described = game.Describe();
            game.Checked(retick_replay_player_new(path, &described, &made));
            Handle = made;
            Check(retick_replay_player_ticks(made, &first, &last));
            Check(retick_replay_player_world(made, &world));
            (FirstTick, LastTick, World.Handle) = (first, last, world);
        }

        public long FirstTick { get; }
        public long LastTick { get; }
        public World World { get; } = new(isReadOnly: true);

        /// <summary>Plays one tick, and checks its hash. False at the end.</summary>
        public bool Step() => game.Checked(retick_replay_player_step(Handle));

        public void Seek(long tick) => game.Checked(retick_replay_player_seek(Handle, tick));

        private protected override void Free(IntPtr owned) => Freed(retick_replay_player_free(owned));
    }
}
