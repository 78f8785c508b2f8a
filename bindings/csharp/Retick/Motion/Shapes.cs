#nullable enable
using System;

namespace Retick.Motion
{
    /// <summary>The corners of a convex polygon. It takes the place of the size of its entity's Collider.</summary>
    [Signature("retick::Hull")]
    public struct Hull
    {
        public InlineVector8<Vec2> Corners;

        public Hull(params Vec2[] corners)
        {
            Corners = default;
            foreach (Vec2 corner in corners)
            {
                Corners.Add(corner);
            }
        }
    }

    public partial struct Transform
    {
        public Transform(Vec2 position, Fixed angle = default) => (Position, Angle) = (position, angle);
    }

    public partial struct Box
    {
        public Box(Fixed width, Fixed height) => (Size, Radius) = (new Vec2(width, height), 0);

        public static Box Circle(Fixed radius) => new() { Radius = radius };

        /// <summary>It stands along the y axis. The height has both its ends.</summary>
        public static Box Capsule(Fixed height, Fixed radius) => new(0, height) { Radius = radius };
    }

    public partial struct Shape
    {
        public Shape(Box box, Vec2 position, Fixed angle = default) =>
            (At, Box, Hull) = (new(position, angle), box, default);
    }

    public partial struct Cell
    {
        public Cell(int x, int y) => (X, Y) = (x, y);
    }

    public unsafe partial struct Joint
    {
        /// <summary>
        /// One that holds two bodies as they lie now. The second vector is the anchor on b of a distance joint, or the
        /// axis of a prismatic or a wheel joint.
        /// </summary>
        public static Joint Between(World world, JointKind kind, Entity a, Entity b, Vec2 anchor, Vec2 second = default)
        {
            Joint joint = default;
            Boundary.Check(Native.retick_joint_between(world.Handle, kind, a, b, anchor, second, &joint));
            return joint;
        }
    }

    /// <summary>
    /// A chain of the terrain, or the shape of a kind of tile. With no points, a tile fills its cell.
    /// </summary>
    public sealed class Outline
    {
        public Vec2[] Points { get; set; } = Array.Empty<Vec2>();

        /// <summary>A closed chain is solid, and an open one is a thin wall.</summary>
        public bool Closed { get; set; }
        public ColliderOptions Options { get; set; } = new();

        internal unsafe Native.Outline ToNative(Arguments arguments) => new()
        {
            Points = arguments.Copy<Vec2>(Points),
            PointCount = (nuint)Points.Length,
            Options = arguments.All(new[] { Options }),
            Closed = Boundary.Flag(Closed),
        };
    }

    /// <summary>A level's static geometry.</summary>
    public sealed class TerrainPlan
    {
        /// <summary>The corner of cell (0, 0).</summary>
        public Vec2 Origin { get; set; }
        public Vec2 CellSize { get; set; } = new(1, 1);
        public int Width { get; set; }

        /// <summary>Row by row. Each is 0 for none, or one of the kinds from 1.</summary>
        public ushort[] Tiles { get; set; } = Array.Empty<ushort>();
        public Outline[] Kinds { get; set; } = { new() };
        public Outline[] Chains { get; set; } = Array.Empty<Outline>();
    }
}
