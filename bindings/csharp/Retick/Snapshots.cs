#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    public sealed class LoadOptions
    {
        /// <summary>From a path to its new name, such as "Health.hp" to "points".</summary>
        public Dictionary<string, string> Renames { get; } = new();

        /// <summary>Otherwise saved data that has no place in the world is an error.</summary>
        public bool DropUnmatched { get; set; }
    }

    public sealed unsafe partial class World
    {
        private delegate int Loader(Native.LoadOptions* options);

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

        public void Load(string path, LoadOptions? options = null) =>
            Load(options ?? new(), given => retick_load(Writable, path, given));

        public void Load(byte[] bytes, LoadOptions? options = null) => Load(options ?? new(), given =>
        {
            fixed (byte* first = bytes)
            {
                return retick_load_bytes(Writable, first, (nuint)bytes.Length, given);
            }
        });

        private static void Load(LoadOptions options, Loader load)
        {
            IntPtr[] names = options.Renames
                .SelectMany(pair => new[] { pair.Key, pair.Value }).Select(Marshal.StringToCoTaskMemUTF8).ToArray();
            try
            {
                fixed (IntPtr* first = names)
                {
                    Native.LoadOptions given = new()
                    {
                        Size = (nuint)sizeof(Native.LoadOptions),
                        Renames = Bytes(first, options.Renames.Count),
                        DropUnmatched = Flag(options.DropUnmatched),
                    };
                    Check(load(&given));
                }
            }
            finally
            {
                Array.ForEach(names, Marshal.FreeCoTaskMem);
            }
        }
    }

    /// <summary>The worlds of the last few ticks.</summary>
    public sealed unsafe class History : NativeObject
    {
        public History(int slots) : base(IntPtr.Zero)
        {
            IntPtr made;
            Check(retick_history_new((uint)slots, &made));
            Handle = made;
        }

        public void Save(World world) => Check(retick_history_save(Handle, world.Handle));

        public void Restore(long tick, World world) => Check(retick_history_restore(Handle, tick, world.Writable));

        private protected override void Free(IntPtr owned) => Freed(retick_history_free(owned));
    }
}
