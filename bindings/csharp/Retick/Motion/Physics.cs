#nullable enable
using System;
using System.Linq;
using Retick.Content;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick.Motion
{
    /// <summary>
    /// Steps the bodies of a world whose Schema has Physics, and answers questions about its colliders. In an answer the
    /// null entity stands for the terrain.
    /// </summary>
    public sealed unsafe class Physics : Asset
    {
        public Physics(Vec2 gravity = default, TerrainPlan? terrain = null)
        {
            using Arguments arguments = new();
            terrain ??= new();
            Open(new()
            {
                Gravity = gravity,
                Origin = terrain.Origin,
                CellSize = terrain.CellSize,
                Tiles = arguments.Copy<ushort>(terrain.Tiles),
                TileCount = (nuint)terrain.Tiles.Length,
                Width = terrain.Width,
                Kinds = arguments.All(terrain.Kinds.Select(kind => kind.ToNative(arguments))),
                KindCount = (nuint)terrain.Kinds.Length,
                Chains = arguments.All(terrain.Chains.Select(chain => chain.ToNative(arguments))),
                ChainCount = (nuint)terrain.Chains.Length,
            });
        }

        /// <summary>The terrain is the tiles and the objects of the level's layers of that name.</summary>
        public Physics(Vec2 gravity, Level level, string layer)
        {
            using Arguments arguments = new();
            Open(new() { Gravity = gravity, Level = level.Handle.Handle, Layer = arguments.Text(layer) });
            GC.KeepAlive(level);
        }

        /// <summary>
        /// The contacts that began in the world's last step of physics. They are valid until the next.
        /// </summary>
        public static ReadOnlySpan<ContactBegan> Began(World world)
        {
            void* first;
            nuint count;
            Check(retick_physics_began(world.Handle, &first, &count));
            return new(first, (int)count);
        }

        public static ReadOnlySpan<ContactEnded> Ended(World world)
        {
            void* first;
            nuint count;
            Check(retick_physics_ended(world.Handle, &first, &count));
            return new(first, (int)count);
        }

        /// <summary>Sets an entity's Transform, and moves its subtree along.</summary>
        public static void Teleport(World world, Entity entity, Transform to) =>
            Check(retick_teleport(world.Writable, entity, to));

        /// <summary>Once in each step.</summary>
        public void Step<TInput>(World world, Step<TInput> step) where TInput : unmanaged =>
            Check(retick_physics_step(Handle, world.Writable, step.Handle));

        public Hit? Raycast(World world, Vec2 from, Vec2 translation, QueryFilter filter = default) =>
            ShapeCast(world, new Shape(default, from), translation, filter);

        public Hit? ShapeCast(World world, Shape shape, Vec2 translation, QueryFilter filter = default)
        {
            Hit hit;
            return Check(retick_physics_cast(Handle, world.Handle, &shape, translation, &filter, &hit)) ? hit : null;
        }

        /// <summary>The terrain comes first, and then the entities in the order of their indices.</summary>
        public Entity[] Overlap(World world, Shape shape, QueryFilter filter = default)
        {
            Entity* first;
            nuint count;
            Check(retick_physics_overlap(Handle, world.Handle, &shape, &filter, &first, &count));
            return new Span<Entity>(first, (int)count).ToArray();
        }

        public Nearest? Nearest(World world, Vec2 point, Fixed maxDistance, QueryFilter filter = default)
        {
            Nearest found;
            return Check(retick_physics_nearest(Handle, world.Handle, point, maxDistance.Raw, &filter, &found))
                ? found
                : null;
        }

        public Fixed MassOf(World world, Entity body)
        {
            Fixed mass;
            Check(retick_physics_mass(Handle, world.Handle, body, &mass));
            return mass;
        }

        /// <summary>At a point in the world, or by default at the centre of mass.</summary>
        public void ApplyImpulse(World world, Entity body, Vec2 impulse, Vec2? point = null)
        {
            Vec2 at = point ?? default;
            Check(retick_physics_apply_impulse(Handle, world.Writable, body, impulse, point.HasValue ? &at : null));
        }

        /// <summary>Moves an entity that has a Character by one tick, and returns the velocity that is left.</summary>
        public Vec2 MoveAndSlide<TInput>(World world, Step<TInput> step, Entity character, Vec2 velocity)
            where TInput : unmanaged
        {
            Check(retick_physics_move_and_slide(Handle, world.Writable, step.Handle, character, &velocity));
            return velocity;
        }

        public Cell CellAt(Vec2 point)
        {
            Cell cell = default;
            Check(retick_physics_cell_at(Handle, point, &cell));
            return cell;
        }

        public ushort Tile(World world, Cell cell)
        {
            ushort kind;
            Check(retick_physics_tile(Handle, world.Handle, cell, &kind));
            return kind;
        }

        /// <summary>False for a cell outside the grid.</summary>
        public bool SetTile(World world, Cell cell, ushort kind) =>
            Check(retick_physics_set_tile(Handle, world.Writable, cell, kind));

        /// <summary>The terrain, the colliders and the joints, for a programmer to look at.</summary>
        public DebugLine[] Draw(World world) => Draw(this, world);

        internal static DebugLine[] Draw(Asset asset, World world)
        {
            void* first;
            nuint count;
            Check(retick_asset_draw(asset.Handle, world.Handle, &first, &count));
            return new Span<DebugLine>(first, (int)count).ToArray();
        }

        private void Open(PhysicsOptions options)
        {
            IntPtr made;
            options.Size = (nuint)sizeof(PhysicsOptions);
            Adopt(retick_physics_new(&options, &made), &made);
        }
    }
}
