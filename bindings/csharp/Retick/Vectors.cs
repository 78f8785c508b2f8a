#nullable enable
using System;
using static Retick.Native;

namespace Retick
{
    [Signature("retick::Vec2{x:fixed,y:fixed}")]
    public struct Vec2 : IEquatable<Vec2>
    {
#if NET
        [System.Text.Json.Serialization.JsonInclude]
#endif
        public Fixed X, Y;

        public Vec2(Fixed x, Fixed y) => (X, Y) = (x, y);

        public static Vec2 operator +(Vec2 a, Vec2 b) => new(a.X + b.X, a.Y + b.Y);
        public static Vec2 operator -(Vec2 a, Vec2 b) => new(a.X - b.X, a.Y - b.Y);
        public static Vec2 operator -(Vec2 v) => new(-v.X, -v.Y);
        public static Vec2 operator *(Vec2 v, Fixed scale) => new(v.X * scale, v.Y * scale);
        public static Vec2 operator *(Fixed scale, Vec2 v) => v * scale;
        public static Vec2 operator /(Vec2 v, Fixed scale) => new(v.X / scale, v.Y / scale);
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        public readonly Fixed Dot(Vec2 other) => Fixed.FromRaw(retick_vec2_dot(this, other));
        public readonly Fixed Cross(Vec2 other) => Fixed.FromRaw(retick_vec2_cross(this, other));
        public readonly Fixed Length() => Fixed.FromRaw(retick_vec2_length(this));
        public readonly bool IsShorter(Vec2 other) => retick_vec2_is_shorter(this, other) != 0;
        public readonly Vec2 Normalise() => retick_vec2_normalise(this);
        public readonly Vec2 Rotate(Fixed angle) => retick_vec2_rotate(this, angle.Raw);

        public readonly bool Equals(Vec2 other) => X == other.X && Y == other.Y;
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);
        public override readonly int GetHashCode() => HashCode.Combine(X, Y);
        public override readonly string ToString() => $"({X}, {Y})";
    }

    [Signature("retick::Vec3{x:fixed,y:fixed,z:fixed}")]
    public struct Vec3 : IEquatable<Vec3>
    {
#if NET
        [System.Text.Json.Serialization.JsonInclude]
#endif
        public Fixed X, Y, Z;

        public Vec3(Fixed x, Fixed y, Fixed z) => (X, Y, Z) = (x, y, z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator -(Vec3 v) => new(-v.X, -v.Y, -v.Z);
        public static Vec3 operator *(Vec3 v, Fixed scale) => new(v.X * scale, v.Y * scale, v.Z * scale);
        public static Vec3 operator *(Fixed scale, Vec3 v) => v * scale;
        public static Vec3 operator /(Vec3 v, Fixed scale) => new(v.X / scale, v.Y / scale, v.Z / scale);
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        public readonly Fixed Dot(Vec3 other) => Fixed.FromRaw(retick_vec3_dot(this, other));
        public readonly Vec3 Cross(Vec3 other) => retick_vec3_cross(this, other);
        public readonly Fixed Length() => Fixed.FromRaw(retick_vec3_length(this));
        public readonly Vec3 Normalise() => retick_vec3_normalise(this);

        public readonly bool Equals(Vec3 other) => X == other.X && Y == other.Y && Z == other.Z;
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);
        public override readonly int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
