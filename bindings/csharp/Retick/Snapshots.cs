#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    public sealed unsafe partial class World
    {
        /// <summary>The same hash function, for a game's assets.</summary>
        public static ulong Hash(ReadOnlySpan<byte> bytes)
        {
            ulong hash;
            fixed (byte* first = bytes)
            {
                Check(retick_hash_bytes(first, (nuint)bytes.Length, &hash));
            }
            return hash;
        }

        public ulong Hash()
        {
            ulong hash;
            Check(retick_hash(Handle, &hash));
            return hash;
        }

        /// <summary>A line for each difference.</summary>
        public string Diff(World other)
        {
            IntPtr text;
            Check(retick_diff(Handle, other.Handle, &text));
            return Text(text)!;
        }

        public void Save(string path) => Check(retick_save(Handle, path));

        public byte[] Save()
        {
            Bytes bytes;
            Check(retick_save_bytes(Handle, &bytes));
            return bytes.Span.ToArray();
        }

        /// <summary>After an error the world is as it was.</summary>
        public LoadReport Load(string path, LoadOptions? options = null) =>
            (options ?? new()).Apply(given => retick_load(Writable, path, given));

        public LoadReport Load(byte[] bytes, LoadOptions? options = null) => (options ?? new()).Apply(given =>
        {
            fixed (byte* first = bytes)
            {
                return retick_load_bytes(Writable, first, (nuint)bytes.Length, given);
            }
        });
    }

    /// <summary>The worlds of the last few ticks.</summary>
    public sealed unsafe class History : NativeObject
    {
        public History(int slots)
        {
            IntPtr made;
            Adopt(retick_history_new((uint)slots, &made), &made);
        }

        public void Save(World world) => Check(retick_history_save(Handle, world.Handle));

        public void Restore(long tick, World world) => Check(retick_history_restore(Handle, tick, world.Writable));

        private protected override int Free(HandleRef owned) => retick_history_free(owned);
    }
}
