#nullable enable
using System;
using System.Collections.Concurrent;
using System.Threading;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>What the library knows of a C# type.</summary>
    internal sealed unsafe class TypeEntry
    {
        private static readonly ConcurrentDictionary<IntPtr, Type> Commands = new();
        private static int count;

        private readonly nuint size;
        private IntPtr command;

        public TypeEntry(Type type, nuint size, string signature)
        {
            (Type, this.size, Signature) = (type, size, signature);
            HasOwnSignature = type.IsDefined(typeof(SignatureAttribute), inherit: false);
            Handle = Describe(signature);
            QualifiedHandle = HasOwnSignature || !signature.StartsWith(type.Name + "{", StringComparison.Ordinal)
                ? Handle
                : Describe(FullName.Replace(".", "::", StringComparison.Ordinal) + signature[type.Name.Length..]);
            Id = Interlocked.Increment(ref count);
        }

        public int Id { get; }
        public Type Type { get; }
        public string FullName => Type.FullName!.Replace('+', '.');
        public string Signature { get; }
        public bool HasOwnSignature { get; }

        /// <summary>Under its short name, by which a C++ peer knows it too.</summary>
        public IntPtr Handle { get; }

        /// <summary>Under a name with its namespace and the classes around it, as in Game::Enemy::State.</summary>
        public IntPtr QualifiedHandle { get; }

        /// <summary>For a command or a message, which is told from others by its short name and its fields.</summary>
        public IntPtr CommandHandle
        {
            get
            {
                if (command == IntPtr.Zero && !HasOwnSignature && Commands.GetOrAdd(Handle, Type) is var first &&
                    first != Type)
                {
                    throw Misuse($"as commands, {first} and {Type} could not be told apart. Rename one");
                }
                return command = Handle;
            }
        }

        private IntPtr Describe(string signature)
        {
            IntPtr described;
            Check(retick_type_describe(signature, size, &described));
            return described;
        }
    }

    /// <summary>It is described when it is first used, and a mistake in it is thrown at each use.</summary>
    internal static unsafe class TypeOf<T> where T : unmanaged
    {
        private static TypeEntry? entry;

        public static TypeEntry Entry => entry ?? Describe();

        public static IntPtr Handle => Entry.Handle;

        public static nuint Size => (nuint)sizeof(T);

        public static T LibraryDefault
        {
            get
            {
                T value;
                Check(retick_type_default(Handle, &value, Size));
                return value;
            }
        }

        private static TypeEntry Describe()
        {
            string signature = Signatures.Of(typeof(T));
            if (signature.EndsWith('}') && !signature.StartsWith("retick::", StringComparison.Ordinal))
            {
                T value = new(); // which runs its field initialisers
                ReadOnlySpan<byte> bytes = new(&value, sizeof(T));
                while (!bytes.IsEmpty && bytes[^1] == 0)
                {
                    bytes = bytes[..^1];
                }
                signature += "=#" + BitConverter.ToString(bytes.ToArray()).Replace("-", "", StringComparison.Ordinal);
            }
            return Interlocked.CompareExchange(ref entry, new TypeEntry(typeof(T), Size, signature), null) ?? entry;
        }
    }
}
