#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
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
        protected virtual TInput ReadInput(int player, long tick) => new();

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
        private static readonly CullCallback CullDelegate = OnCull;
        private static readonly CommandsCallback CommandsDelegate = OnGiveCommands;

        private readonly Arguments arrays = new();
        private readonly List<IntPtr> commands = new();
        private readonly List<Asset> assets = new();
        private World? spareWorld; // Null during a step, so that a step within it makes its own.
        private Native.Game described;
        private Action<World, Inputs>? giveCommands;

        private protected Game(Schema schema, IntPtr inputType)
        {
            described = new Native.Game
            {
                Size = (nuint)sizeof(Native.Game),
                InputType = inputType,
                User = User(this), // Whatever runs a game holds it.
                Step = Pointer(StepDelegate),
                Input = Pointer(InputDelegate),
                Predict = Pointer(PredictDelegate),
            };
            World = new World(schema);
        }

        ~Game()
        {
            FreeUser(described.User);
            arrays.Dispose();
        }

        private delegate int StepCallback(IntPtr user, IntPtr world, IntPtr step);
        private delegate int InputCallback(IntPtr user, int player, long tick, IntPtr input);
        private delegate int PredictCallback(IntPtr user, int player, int age, IntPtr input);
        private delegate int CullCallback(IntPtr user, IntPtr world, ulong localPlayers);
        private delegate int CommandsCallback(IntPtr user, IntPtr world, IntPtr inputs);

        /// <summary>The starting world. A step cannot change it.</summary>
        public World World { get; }

        /// <summary>
        /// Sets Culled on what these players cannot see, in a copy of the world from which the next ticks are predicted.
        /// It need not be deterministic.
        /// </summary>
        public Action<World, PlayerSet>? Cull { get; set; }

        internal IntPtr InputType => described.InputType;

#pragma warning disable CA1816 // The finalizer must still run: a session may play on with this game.
        public void Dispose() => World.Dispose();
#pragma warning restore CA1816

        /// <summary>Runs one step, and drops its events.</summary>
        public void Advance(World world, Inputs inputs, int tickRate = 60)
        {
            Native.Game game = Describe();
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
                GiveCommands = Pointer(CommandsDelegate),
                Players = players,
                RollbackDepth = rollbackDepth,
                TickRate = tickRate,
                OwnInputsOnly = Flag(ownInputsOnly),
            };
            Checked(retick_sync_test(&game, ticks, &options));
        }

        /// <summary>
        /// Plays a whole replay, and gives its last world. It throws unless the replay begins with this game's world,
        /// makes every later one by a step, and ends on that tick or where a step finishes the match.
        /// </summary>
        public World VerifyReplay(string path, long? endTick = null, int tickRate = 60, int maxPlayers = 64)
        {
            IntPtr last;
            Native.Game game = Describe();
            VerifyOptions options = new()
            {
                Size = (nuint)sizeof(VerifyOptions),
                EndTick = endTick ?? 0,
                TickRate = tickRate,
                Players = maxPlayers,
            };
            int status = retick_verify_replay(path, &game, &options, &last);
            return new World(World.Names, status, &last);
        }

        internal Native.Game Describe()
        {
            Native.Game game = described;
            game.World = World.Address;
            game.Cull = Cull != null ? Pointer(CullDelegate) : IntPtr.Zero;
            return game;
        }

        /// <summary>The handshake compares the commands that are declared with the host's.</summary>
        protected void DeclareCommand<T>() where T : unmanaged
        {
            commands.Add(TypeOf<T>.Entry.CommandHandle);
            described.Commands = arrays.All(commands);
            described.CommandCount = (nuint)commands.Count;
        }

        /// <summary>Lets the step use prefabs, a level, physics or navigation. The handshake compares them.</summary>
        protected T AddAsset<T>(T asset) where T : Asset
        {
            assets.Add(asset);
            described.Assets = arrays.All(assets.Select(each => each.Address));
            described.AssetCount = (nuint)assets.Count;
            return asset;
        }

        private protected abstract void CallStep(World world, Native.Step* step);
        private protected abstract void CallInput(int player, long tick, void* input);
        private protected abstract void CallPredict(int player, int age, void* input);

        /// <summary>Check, for a call during which this game must not be collected.</summary>
        private void Checked(int status)
        {
            GC.KeepAlive(this);
            Check(status);
        }

        private World Borrow(IntPtr address)
        {
            World lent = Interlocked.Exchange(ref spareWorld, null) ?? new(World.Names, this, isReadOnly: false);
            lent.Address = address;
            return lent;
        }

        private void GiveBack(World lent) => (lent.Address, spareWorld) = (IntPtr.Zero, lent);

        [MonoPInvokeCallback(typeof(StepCallback))]
        private static int OnStep(IntPtr user, IntPtr world, IntPtr step)
        {
            Game game = Owner<Game>(user);
            World stepped = game.Borrow(world);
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
                game.GiveBack(stepped);
            }
        }

        [MonoPInvokeCallback(typeof(CullCallback))]
        private static int OnCull(IntPtr user, IntPtr world, ulong localPlayers)
        {
            Game game = Owner<Game>(user);
            World culled = game.Borrow(world);
            try
            {
                game.Cull?.Invoke(culled, new PlayerSet(localPlayers));
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
            finally
            {
                game.GiveBack(culled);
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
            World lentWorld = new(game.World.Names, game, isReadOnly: true) { Address = world };
            Inputs lentInputs = new(game.InputType) { Address = inputs };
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
                lentWorld.Address = lentInputs.Address = IntPtr.Zero;
            }
        }
    }
}
