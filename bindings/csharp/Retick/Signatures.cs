#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;

namespace Retick
{
    /// <summary>A generic struct that spells its own signature.</summary>
    internal interface IContainer
    {
        string Signature { get; }
    }

    /// <summary>Spells a type as the library reads it.</summary>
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

        [ThreadStatic] private static int depth;

        public static string Of(Type type)
        {
            try
            {
                return ++depth <= MaxDepth
                    ? Spell(type)
                    : throw Boundary.Misuse($"{type} holds itself, or lies too deep");
            }
            finally
            {
                --depth;
            }
        }

        /// <summary>MaxSpeed is max_speed. A property's field is named &lt;MaxSpeed&gt;k__BackingField.</summary>
        public static string SnakeCase(string name) =>
            Regex.Replace(name.TrimStart('<').Split('>')[0], "(?<=[a-z0-9])(?=[A-Z])", "_").ToLowerInvariant();

        private static string Spell(Type type)
        {
            if (Scalars.TryGetValue(type.IsEnum ? type.GetEnumUnderlyingType() : type, out string? scalar))
            {
                return scalar + EnumeratorsOf(type);
            }
            if (type.GetCustomAttribute<SignatureAttribute>() is { } given)
            {
                return given.Signature;
            }
            if (typeof(IContainer).IsAssignableFrom(type))
            {
                return ((IContainer)Activator.CreateInstance(type)!).Signature;
            }
            if (type.IsPrimitive || !type.IsLayoutSequential || type.IsGenericType)
            {
                throw Boundary.Misuse($"{type} cannot be state. Use numbers, enums and plain structs of those");
            }
            // They come in the order of their declaration.
            IEnumerable<string> fields = type
                .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Select(field => $"{SnakeCase(field.Name)}:{Of(field)}");
            return $"{type.Name}{{{string.Join(",", fields)}}}";
        }

        private static string Of(FieldInfo field) => field.GetCustomAttribute<FixedBufferAttribute>() is { } buffer
            ? $"array<{Of(buffer.ElementType)},{buffer.Length}>"
            : Of(field.FieldType);

        /// <summary>So that a prefab can give an enum by name.</summary>
        private static string EnumeratorsOf(Type type)
        {
            bool hasNames = type.IsEnum && !type.IsDefined(typeof(FlagsAttribute)) && Enum.GetNames(type).Length != 0 &&
                type.GetEnumUnderlyingType() != typeof(ulong);
            return !hasNames ? "" : "(" + string.Join(",", Enum.GetNames(type).Select(name =>
                FormattableString.Invariant(
                $"{SnakeCase(name)}={Convert.ToInt64(Enum.Parse(type, name), CultureInfo.InvariantCulture)}"))) + ")";
        }
    }
}
