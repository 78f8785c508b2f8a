#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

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
    /// A growable list in a component or a singleton. The world reaches its elements. Never assign one, or a struct
    /// that holds one.
    /// </summary>
    public readonly struct WorldList<T> where T : unmanaged
    {
        public readonly int Count;
#pragma warning disable CS0169 // They are the library's.
        private readonly uint first, lines;
#pragma warning restore CS0169
    }

    /// <summary>It is described when it is first used, and a mistake in it is thrown at each use.</summary>
    internal static unsafe class TypeOf<T> where T : unmanaged
    {
        private static IntPtr handle;

        public static IntPtr Handle => handle != IntPtr.Zero ? handle : handle = Describe();

        public static nuint Size => (nuint)sizeof(T);

        private static IntPtr Describe()
        {
            IntPtr type;
            Boundary.Check(Native.retick_type_describe(Signatures.Of(typeof(T)), Size, &type));
            return type;
        }
    }

    internal static class Signatures
    {
        private const int MaxDepth = 16;

        private static readonly Dictionary<Type, string> Scalars = new()
        {
            [typeof(bool)] = "bool",
            [typeof(sbyte)] = "i8",
            [typeof(short)] = "i16",
            [typeof(int)] = "i32",
            [typeof(long)] = "i64",
            [typeof(byte)] = "u8",
            [typeof(ushort)] = "u16",
            [typeof(uint)] = "u32",
            [typeof(ulong)] = "u64",
            [typeof(float)] = "f32",
            [typeof(double)] = "f64",
        };

        public static string Of(Type type, int depth = 0)
        {
            if (Scalars.TryGetValue(type.IsEnum ? type.GetEnumUnderlyingType() : type, out string? scalar))
            {
                return scalar;
            }
            if (type.GetCustomAttribute<SignatureAttribute>() is { } given)
            {
                return given.Signature;
            }
            if (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(WorldList<>))
            {
                return $"list<{Of(type.GetGenericArguments()[0], depth + 1)}>";
            }
            if (type.IsPrimitive || !type.IsLayoutSequential || type.IsGenericType || depth > MaxDepth)
            {
                throw Boundary.Misuse($"{type} cannot be state. Use numbers, enums and plain structs of those");
            }
            IEnumerable<string> fields = type
                .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .OrderBy(field => field.MetadataToken)
                .Select(field => $"{NameOf(field)}:{Of(field, depth + 1)}");
            return $"{type.Name}{{{string.Join(",", fields)}}}";
        }

        private static string Of(FieldInfo field, int depth) =>
            field.GetCustomAttribute<FixedBufferAttribute>() is { } buffer
                ? $"array<{Of(buffer.ElementType, depth)},{buffer.Length}>"
                : Of(field.FieldType, depth);

        /// <summary>MaxSpeed is max_speed. A property's field is named &lt;MaxSpeed&gt;k__BackingField.</summary>
        private static string NameOf(FieldInfo field) => Regex
            .Replace(field.Name.TrimStart('<').Split('>')[0], "(?<=[a-z0-9])(?=[A-Z])", "_")
            .ToLowerInvariant();
    }
}
