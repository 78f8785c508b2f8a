#nullable enable
using System;
using System.Text;

namespace Retick
{
    /// <summary>What InlineVector4 to InlineVector32 share. Change one with the methods of InlineVectors.</summary>
    public interface IInlineVector
    {
        int Count { get; }

        internal void Resize(int size);

        /// <summary>Moves the items after this one down.</summary>
        internal void Shift(int index);
    }

    public interface IInlineVector<T> : IInlineVector
    {
        T this[int index] { get; set; }
    }

    /// <summary>These take a vector by reference, so changing one that was only read does not compile.</summary>
    public static class InlineVectors
    {
        public static void Add<TVector, T>(this ref TVector vector, T item) where TVector : struct, IInlineVector<T>
        {
            vector.Resize(vector.Count + 1);
            vector[vector.Count - 1] = item;
        }

        public static void RemoveAt<TVector>(this ref TVector vector, int index) where TVector : struct, IInlineVector
        {
            vector.Shift(index);
            vector.Resize(vector.Count - 1);
        }

        public static void Clear<TVector>(this ref TVector vector) where TVector : struct, IInlineVector =>
            vector.Resize(0);

        internal static void Require(int count, int capacity)
        {
            if (count > capacity)
            {
                throw new RetickException(ErrorCode.TooLarge, $"{count} items do not fit in {capacity}");
            }
        }

        public struct Enumerator<TVector, T> where TVector : struct, IInlineVector<T>
        {
            private TVector vector;
            private int index;

            internal Enumerator(TVector vector) => (this.vector, index) = (vector, -1);

            public T Current => vector[index];

            public bool MoveNext() => ++index < vector.Count;
        }
    }

    internal static class InlineText
    {
        public static int Write(string text, Span<byte> room) => Encoding.UTF8.GetByteCount(text) <= room.Length
            ? Encoding.UTF8.GetBytes(text, room)
            : throw new RetickException(ErrorCode.TooLarge, $"\"{text}\" does not fit in {room.Length} bytes of UTF-8");
    }
}
