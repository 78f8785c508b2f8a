#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Writes a replay. Dispose finishes the file, and throws any error that the recording met.</summary>
    public sealed unsafe class Recorder : NativeObject
    {
        public Recorder(string path, Game game, int tickRate = 60) : base(IntPtr.Zero)
        {
            IntPtr made;
            Check(retick_recorder_new(path, game.InputType, tickRate, &made));
            Handle = made;
        }

        /// <summary>With no inputs, the world that the next step starts from; otherwise the one after.</summary>
        public void Add(World world, Inputs? inputs = null) =>
            Check(retick_recorder_add(Handle, inputs?.Handle ?? IntPtr.Zero, world.Handle));

        private protected override void Free(IntPtr owned) => Freed(retick_recorder_free(owned));
    }

    public sealed unsafe class Replay : NativeObject
    {
        private readonly Game game;

        public Replay(string path, Game game) : base(IntPtr.Zero)
        {
            this.game = game;
            IntPtr made, world;
            long first, last;
            Native.Game described = game.Describe();
            game.Checked(retick_replay_open(path, &described, &made));
            Handle = made;
            Check(retick_replay_ticks(made, &first, &last));
            Check(retick_replay_world(made, &world));
            (FirstTick, LastTick, World.Handle) = (first, last, world);
        }

        public long FirstTick { get; }
        public long LastTick { get; }
        public World World { get; } = new(isReadOnly: true);

        /// <summary>Plays one tick, and checks its hash. False at the end.</summary>
        public bool Step() => game.Checked(retick_replay_step(Handle));

        public void Seek(long tick) => game.Checked(retick_replay_seek(Handle, tick));

        private protected override void Free(IntPtr owned)
        {
            Freed(retick_replay_free(owned));
            World.Handle = IntPtr.Zero;
        }
    }
}
