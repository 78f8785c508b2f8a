#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>A bit for each player. foreach gives them in ascending order.</summary>
    [Signature("retick::PlayerSet{mask:u64}")]
    public readonly struct PlayerSet
    {
        /// <summary>In the place of a player, for the host's own commands.</summary>
        public const int Host = RETICK_HOST;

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
    public readonly unsafe struct Step<TInput> where TInput : unmanaged
    {
        private readonly Native.Step shown;

        internal Step(Native.Step* step)
        {
            Handle = step;
            shown = *step;
        }

        public long Tick => shown.Tick;
        public int TickRate => shown.TickRate;
        public PlayerSet Players => new(shown.Players);
        public PlayerSet Joined => new(shown.Joined);
        public PlayerSet Left => new(shown.Left);

        /// <summary>Whether this tick rests on a guess. A session runs it again if the step was told so.</summary>
        public bool IsPredicted => Check(retick_step_is_predicted(Handle));

        /// <summary>The library refuses it once the step is over.</summary>
        internal Native.Step* Handle { get; }

        public TInput Input(int player)
        {
            TInput input = default;
            Check(retick_step_input(Handle, player, &input, TypeOf<TInput>.Size));
            return input;
        }

        /// <summary>This tick's commands of one type, from a player or from PlayerSet.Host.</summary>
        public Commands<T> Commands<T>(int player) where T : unmanaged => new(Handle, player);

        public void Emit<T>(T value, ulong? key = null) where T : unmanaged
        {
            ulong given = key ?? 0;
            Check(retick_step_emit(
                Handle, TypeOf<T>.Entry.QualifiedHandle, &value, TypeOf<T>.Size, key.HasValue ? &given : null));
        }

        public void Finish() => Check(retick_step_finish(Handle));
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
                if (Check(retick_command_read(command, TypeOf<T>.Entry.CommandHandle, &value, TypeOf<T>.Size)))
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

        public Inputs(Game game, int players)
        {
            IntPtr made;
            Adopt(retick_inputs_new(type = game.InputType, players, &made), &made);
        }

        internal Inputs(IntPtr type) : base(isLent: true) => this.type = type;

        public void Set<TInput>(int player, TInput input) where TInput : unmanaged =>
            Check(TypeOf<TInput>.Handle == type
                ? retick_inputs_set(Handle, player, &input, TypeOf<TInput>.Size)
                : throw Misuse($"{typeof(TInput).Name} is not this game's input"));

        public void AddCommand<T>(int player, T command) where T : unmanaged =>
            Check(retick_inputs_add_command(Handle, player, TypeOf<T>.Entry.CommandHandle, &command, TypeOf<T>.Size));

        /// <summary>The inputs repeat, and the commands are gone.</summary>
        public void NextTick() => Check(retick_inputs_next_tick(Handle));

        private protected override int Free(HandleRef owned) => retick_inputs_free(owned);
    }
}
