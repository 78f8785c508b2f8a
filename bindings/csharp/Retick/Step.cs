#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>A bit for each player. foreach gives them in ascending order.</summary>
    [Signature("retick::PlayerSet{mask:u64}")]
    public readonly struct PlayerSet
    {
        /// <summary>In the place of a player, for the host's own commands.</summary>
        public const int Host = -1;

        public readonly ulong Mask;

        public PlayerSet(ulong mask) => Mask = mask;

        public bool Contains(int player) => player is >= 0 and < 64 && (Mask >> player & 1) != 0;

        public Enumerator GetEnumerator() => new(Mask);

        public struct Enumerator
        {
            private ulong rest;

            internal Enumerator(ulong mask) => (rest, Current) = (mask, -1);

            public int Current { get; private set; }

            public bool MoveNext()
            {
                for (bool isMember = false; !isMember; rest >>= 1, ++Current)
                {
                    if (rest == 0)
                    {
                        return false;
                    }
                    isMember = (rest & 1) != 0;
                }
                return true;
            }
        }
    }

    /// <summary>What a step is given, besides its world.</summary>
    public readonly unsafe ref struct Step<TInput> where TInput : unmanaged
    {
        private readonly Native.Step* step;

        internal Step(Native.Step* step) => this.step = step;

        public long Tick => step->Tick;
        public int TickRate => step->TickRate;
        public PlayerSet Players => step->Players;
        public PlayerSet Joined => step->Joined;
        public PlayerSet Left => step->Left;

        public TInput Input(int player)
        {
            TInput input = default;
            Check(retick_step_input(step, player, &input, TypeOf<TInput>.Size));
            return input;
        }

        /// <summary>This tick's commands of one type, from a player or from PlayerSet.Host.</summary>
        public Commands<T> Commands<T>(int player) where T : unmanaged => new(step, player);

        public void Emit<T>(T value, ulong? key = null) where T : unmanaged
        {
            ulong given = key ?? 0;
            Check(retick_step_emit(step, TypeOf<T>.Handle, &value, TypeOf<T>.Size, key.HasValue ? &given : null));
        }

        public void Finish() => Check(retick_step_finish(step));
    }

    public unsafe ref struct Commands<T> where T : unmanaged
    {
        private readonly Native.Step* step;
        private readonly int player;
        private nuint index;

        internal Commands(Native.Step* step, int player) : this()
        {
            this.step = step;
            this.player = player;
        }

        public T Current { get; private set; }

        public readonly Commands<T> GetEnumerator() => this;

        public bool MoveNext()
        {
            Bytes command;
            T value = default;
            while (Check(retick_step_command(step, player, index++, &command)))
            {
                if (Check(retick_command_read(command, TypeOf<T>.Handle, &value, TypeOf<T>.Size)))
                {
                    Current = value;
                    return true;
                }
            }
            return false;
        }
    }

    /// <summary>One tick's inputs, for playing with no network. At first all players join.</summary>
    public sealed unsafe class Inputs : NativeObject
    {
        private readonly IntPtr type;

        public Inputs(Game game, int players) : this(game.InputType)
        {
            IntPtr made;
            Check(retick_inputs_new(type, players, &made));
            Handle = made;
        }

        internal Inputs(IntPtr type) : base(IntPtr.Zero) => this.type = type;

        public void Set<TInput>(int player, TInput input) where TInput : unmanaged =>
            Check(TypeOf<TInput>.Handle == type
                ? retick_inputs_set(Handle, player, &input, TypeOf<TInput>.Size)
                : throw Misuse($"{typeof(TInput).Name} is not this game's input"));

        public void AddCommand<T>(int player, T command) where T : unmanaged =>
            Check(retick_inputs_add_command(Handle, player, TypeOf<T>.Handle, &command, TypeOf<T>.Size));

        /// <summary>The inputs repeat, and the commands are gone.</summary>
        public void NextTick() => Check(retick_inputs_next_tick(Handle));

        private protected override void Free(IntPtr owned) => Freed(retick_inputs_free(owned));
    }
}
