#nullable enable
using System;

namespace Retick
{
    /// <summary>Gives a struct this signature, in place of the one that its name and its fields make.</summary>
    [AttributeUsage(AttributeTargets.Struct)]
    public sealed class SignatureAttribute : Attribute
    {
        public SignatureAttribute(string signature) => Signature = signature;

        public string Signature { get; }
    }

    /// <summary>The default is the null handle.</summary>
    [Signature("entity")]
    public readonly struct Entity : IEquatable<Entity>
    {
        public readonly uint Index, Generation;

        public static bool operator ==(Entity a, Entity b) => a.Equals(b);
        public static bool operator !=(Entity a, Entity b) => !a.Equals(b);
        public bool Equals(Entity other) => Index == other.Index && Generation == other.Generation;
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Index, Generation);
        public override string ToString() => $"entity {Index}:{Generation}";
    }

    /// <summary>A name for an entity that a rollback does not give to another.</summary>
    [Signature("retick::StableId{value:u64}")]
    public readonly struct StableId
    {
        public readonly ulong Value;
    }

    /// <summary>
    /// A growable list in a component or a singleton. The world reaches its elements. Assigning one in a world, or a
    /// struct that holds one, fails the step or the next snapshot.
    /// </summary>
    public readonly struct WorldList<T> : IContainer where T : unmanaged
    {
        public readonly int Count;
#pragma warning disable CS0169 // They are the library's.
        private readonly uint first, lines;
#pragma warning restore CS0169

        string IContainer.Signature => $"list<{TypeOf<T>.Entry.Signature}>";
    }

    /// <summary>A button of an input, whose every press reaches the step exactly once.</summary>
    [Signature("retick::Button")]
    public readonly struct InputButton
    {
        private readonly byte state;

        private InputButton(byte state) => this.state = state;

        /// <summary>In a step: whether it has gone down since the player's last tick.</summary>
        public bool Pressed => (state & Native.RETICK_BUTTON_PRESSED) != 0;
        public bool Down => (state & Native.RETICK_BUTTON_DOWN) != 0;

        /// <summary>For an input that is made anew for each tick.</summary>
        public static implicit operator InputButton(bool isDown) => new(Boundary.Flag(isDown));

        /// <summary>
        /// For an input that is kept: <c>jump = jump.With(isDown)</c> in each frame remembers the shortest press.
        /// </summary>
        public unsafe InputButton With(bool isDown)
        {
            InputButton next = this;
            Boundary.Check(Native.retick_button_set(&next, Boundary.Flag(isDown)));
            return next;
        }
    }

    /// <summary>Game.Cull adds it, and a filter that is Without it then passes over the entity.</summary>
    [Signature("retick::Culled")]
    public struct Culled { }
}
