#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>The rules of a game. It owns its starting world, which a session copies.</summary>
    public abstract unsafe class Game<TInput> : Game where TInput : unmanaged
    {
        protected Game(Schema schema) : base(schema, TypeOf<TInput>.Handle) { }

        protected abstract void Step(World world, Step<TInput> step);

        /// <summary>A local player's input.</summary>
        protected virtual TInput ReadInput(int player, long tick) => default;

        /// <summary>Turns a player's last known input, which is some ticks old, into a prediction.</summary>
        protected virtual TInput Predict(int player, int age, TInput last) => last;

        private protected sealed override void CallStep(World world, Native.Step* step) => Step(world, new(step));

        private protected sealed override void CallInput(int player, long tick, void* input) =>
            *(TInput*)input = ReadInput(player, tick);

        private protected sealed override void CallPredict(int player, int age, void* input) =>
            *(TInput*)input = Predict(player, age, *(TInput*)input);
    }

    /// <summary>What does not depend on the input. A callback for the library can be in no generic class.</summary>
    public abstract unsafe class Game : IDisposable
    {
        private static readonly StepCallback StepDelegate = OnStep;
        private static readonly InputCallback InputDelegate = OnInput;
        private static readonly PredictCallback PredictDelegate = OnPredict;
        private static readonly CommandsCallback CommandsDelegate = OnGiveCommands;

        private World? spareWorld; // Null during a step, so that a step within it makes its own.
        private readonly Native.Game described;
        private Action<World, Inputs>? giveCommands;
        private IntPtr[] commands = Array.Empty<IntPtr>();
        private GCHandle pinnedCommands;

        private protected Game(Schema schema, IntPtr inputType)
        {
            described = new Native.Game
            {
                Size = (nuint)sizeof(Native.Game),
                InputType = inputType,
                // It is weak, and whatever runs a game holds it.
                User = GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.Weak)),
                Step = Marshal.GetFunctionPointerForDelegate(StepDelegate),
                Input = Marshal.GetFunctionPointerForDelegate(InputDelegate),
                Predict = Marshal.GetFunctionPointerForDelegate(PredictDelegate),
            };
            World = new World(schema);
        }

        ~Game()
        {
            if (described.User != IntPtr.Zero)
            {
                GCHandle.FromIntPtr(described.User).Free();
            }
            Unpin();
        }

        private delegate int StepCallback(IntPtr user, IntPtr world, IntPtr step);
        private delegate int InputCallback(IntPtr user, int player, long tick, IntPtr input);
        private delegate int PredictCallback(IntPtr user, int player, int age, IntPtr input);
        private delegate int CommandsCallback(IntPtr user, IntPtr world, IntPtr inputs);

        public World World { get; }

        internal IntPtr InputType => described.InputType;

#pragma warning disable CA1816 // The finalizer must still run: a session may play on with this game.
        public void Dispose() => World.Dispose();
#pragma warning restore CA1816

        /// <summary>Runs one step, and drops its events.</summary>
        public void Advance(World world, Inputs inputs, int tickRate = 60)
        {
            Native.Game game = described;
            StepOptions options = new() { Size = (nuint)sizeof(StepOptions), TickRate = tickRate };
            Checked(retick_game_step(&game, world.Writable, inputs.Handle, &options));
        }

        /// <summary>Rolls back after every tick, and throws at a difference.</summary>
        public void SyncTest(long ticks, int players = 2, int rollbackDepth = 8, int tickRate = 60,
            Action<World, Inputs>? giveCommands = null, bool ownInputsOnly = false)
        {
            this.giveCommands = giveCommands;
            Native.Game game = Describe();
            SyncTestOptions options = new()
            {
                Size = (nuint)sizeof(SyncTestOptions),
                GiveCommands = Marshal.GetFunctionPointerForDelegate(CommandsDelegate),
                Players = players,
                RollbackDepth = rollbackDepth,
                TickRate = tickRate,
                OwnInputsOnly = Flag(ownInputsOnly),
            };
            Checked(retick_sync_test(&game, ticks, &options));
        }

        internal Native.Game Describe()
        {
            Native.Game game = described;
            game.World = World.Handle;
            game.Commands = Bytes(commands.Length != 0 ? (void*)pinnedCommands.AddrOfPinnedObject() : null, commands.Length);
            return game;
        }

        /// <summary>Check, for a call during which this game must not be collected.</summary>
        internal bool Checked(int status)
        {
            GC.KeepAlive(this);
            return Check(status);
        }

        /// <summary>The handshake compares the commands that are declared with the host's.</summary>
        protected void DeclareCommand<T>() where T : unmanaged
        {
            IntPtr type = TypeOf<T>.Handle;
            Unpin();
            Array.Resize(ref commands, commands.Length + 1);
            commands[^1] = type;
            pinnedCommands = GCHandle.Alloc(commands, GCHandleType.Pinned);
        }

        private protected abstract void CallStep(World world, Native.Step* step);
        private protected abstract void CallInput(int player, long tick, void* input);
        private protected abstract void CallPredict(int player, int age, void* input);

        private void Unpin()
        {
            if (pinnedCommands.IsAllocated)
            {
                pinnedCommands.Free();
            }
        }

        [MonoPInvokeCallback(typeof(StepCallback))]
        private static int OnStep(IntPtr user, IntPtr world, IntPtr step)
        {
            Game game = Owner<Game>(user);
            World stepped = game.spareWorld ?? new(isReadOnly: false);
            (game.spareWorld, stepped.Handle) = (null, world);
            try
            {
                game.CallStep(stepped, (Native.Step*)step);
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
            finally
            {
                (game.spareWorld, stepped.Handle) = (stepped, IntPtr.Zero);
            }
        }

        [MonoPInvokeCallback(typeof(InputCallback))]
        private static int OnInput(IntPtr user, int player, long tick, IntPtr input)
        {
            try
            {
                Owner<Game>(user).CallInput(player, tick, (void*)input);
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PredictCallback))]
        private static int OnPredict(IntPtr user, int player, int age, IntPtr input)
        {
            try
            {
                Owner<Game>(user).CallPredict(player, age, (void*)input);
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(CommandsCallback))]
        private static int OnGiveCommands(IntPtr user, IntPtr world, IntPtr inputs)
        {
            Game game = Owner<Game>(user);
            World lentWorld = new(isReadOnly: true) { Handle = world };
            Inputs lentInputs = new(game.InputType) { Handle = inputs };
            try
            {
                game.giveCommands?.Invoke(lentWorld, lentInputs);
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
            finally
            {
                lentWorld.Handle = lentInputs.Handle = IntPtr.Zero;
            }
        }
    }
}
