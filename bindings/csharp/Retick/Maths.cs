#nullable enable
using System;
using System.Globalization;
using static Retick.Native;

namespace Retick
{
    /// <summary>A number in units of 2^-32, with the bits that it has in C++.</summary>
    [Signature("fixed")]
#if NET
    [System.Text.Json.Serialization.JsonConverter(typeof(FixedJsonConverter))]
#endif
    public readonly struct Fixed : IEquatable<Fixed>, IComparable<Fixed>, IFormattable
    {
        public long Raw { get; init; }

        private Fixed(long raw) => Raw = raw;

        public static Fixed Pi => new(13_493_037_705);

        public static Fixed FromRaw(long raw) => new(raw);
        public static implicit operator Fixed(int whole) => new((long)whole << 32);
        public static explicit operator Fixed(double value) => new(retick_fixed_from_double(value));
        public static explicit operator double(Fixed value) => value.Raw / 4294967296.0;
        public static explicit operator float(Fixed value) => (float)(double)value;

        /// <summary>It rounds down, as Floor does.</summary>
        public static explicit operator int(Fixed value) => Floor(value);

        public static unsafe Fixed Parse(string text)
        {
            Fixed value;
            Boundary.Check(retick_parse_fixed(text, &value));
            return value;
        }

        public static Fixed operator +(Fixed a, Fixed b)
        {
            long sum = unchecked(a.Raw + b.Raw);
            return new(((a.Raw ^ sum) & (b.Raw ^ sum)) < 0 ? (a.Raw >> 63) ^ long.MaxValue : sum);
        }

        public static Fixed operator -(Fixed a, Fixed b)
        {
            long difference = unchecked(a.Raw - b.Raw);
            return new(((a.Raw ^ b.Raw) & (a.Raw ^ difference)) < 0 ? (a.Raw >> 63) ^ long.MaxValue : difference);
        }

        public static Fixed operator -(Fixed a) => default(Fixed) - a;
        public static Fixed operator *(Fixed a, Fixed b) => new(retick_mul(a.Raw, b.Raw));
        public static Fixed operator /(Fixed a, Fixed b) => new(retick_div(a.Raw, b.Raw));
        public static Fixed operator %(Fixed a, Fixed b) => new(retick_mod(a.Raw, b.Raw));
        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;
        public static bool operator !=(Fixed a, Fixed b) => a.Raw != b.Raw;
        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;
        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;
        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;
        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        public static int Floor(Fixed x) => (int)(x.Raw >> 32);
        public static Fixed Ceil(Fixed x) => new(retick_ceil(x.Raw));
        public static Fixed Round(Fixed x) => new(retick_round(x.Raw));
        public static Fixed Abs(Fixed x) => new(retick_abs(x.Raw));
        public static Fixed Min(Fixed a, Fixed b) => b < a ? b : a;
        public static Fixed Max(Fixed a, Fixed b) => b > a ? b : a;
        public static Fixed Clamp(Fixed x, Fixed low, Fixed high) => Min(Max(x, low), high);
        public static Fixed Lerp(Fixed a, Fixed b, Fixed t) => new(retick_lerp(a.Raw, b.Raw, t.Raw));
        public static Fixed MulDiv(Fixed a, Fixed b, Fixed c) => new(retick_mul_div(a.Raw, b.Raw, c.Raw));
        public static Fixed Sqrt(Fixed x) => new(retick_sqrt(x.Raw));
        public static Fixed Sin(Fixed angle) => new(retick_sin(angle.Raw));
        public static Fixed Cos(Fixed angle) => new(retick_cos(angle.Raw));
        public static Fixed Tan(Fixed angle) => new(retick_tan(angle.Raw));
        public static Fixed Asin(Fixed x) => new(retick_asin(x.Raw));
        public static Fixed Acos(Fixed x) => new(retick_acos(x.Raw));
        public static Fixed Atan2(Fixed y, Fixed x) => new(retick_atan2(y.Raw, x.Raw));
        public static Fixed Exp(Fixed x) => new(retick_exp(x.Raw));
        public static Fixed Log(Fixed x) => new(retick_log(x.Raw));
        public static Fixed Pow(Fixed x, Fixed exponent) => new(retick_pow(x.Raw, exponent.Raw));

        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);
        public bool Equals(Fixed other) => Raw == other.Raw;
        public override bool Equals(object? obj) => obj is Fixed other && Equals(other);
        public override int GetHashCode() => Raw.GetHashCode();
        public override string ToString() => ((double)this).ToString(CultureInfo.InvariantCulture);

        public string ToString(string? format, IFormatProvider? formatProvider) =>
            ((double)this).ToString(format, formatProvider ?? CultureInfo.InvariantCulture);
    }

    /// <summary>C++'s retick::Random. Keep it in the world, and draw from it by reference.</summary>
    [Signature("retick::Random{seed:u64,stream:u64,draws:u64}")]
    public struct WorldRandom
    {
        public ulong Seed, Stream, Draws;
    }

    /// <summary>
    /// These take the generator by reference. So a draw from one that was only read, or that a property gives, does not
    /// compile.
    /// </summary>
    public static unsafe class WorldRandomDraws
    {
        public static ulong Next(this ref WorldRandom random)
        {
            ulong bits;
            fixed (WorldRandom* state = &random)
            {
                Boundary.Check(retick_random_next(state, &bits));
            }
            return bits;
        }

        /// <summary>Both bounds are included.</summary>
        public static long Between(this ref WorldRandom random, long low, long high)
        {
            long drawn;
            fixed (WorldRandom* state = &random)
            {
                Boundary.Check(retick_random_between(state, low, high, &drawn));
            }
            return drawn;
        }

        public static int Between(this ref WorldRandom random, int low, int high) =>
            (int)random.Between((long)low, high);

        public static Fixed Between(this ref WorldRandom random, Fixed low, Fixed high) =>
            Fixed.FromRaw(random.Between(low.Raw, high.Raw));
    }
}

#if !NET
namespace System.Runtime.CompilerServices
{
    /// <summary>The compiler needs it for an init accessor.</summary>
    internal static class IsExternalInit { }
}
#endif
