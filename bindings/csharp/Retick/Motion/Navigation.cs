#nullable enable
using System;
using Retick.Content;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick.Motion
{
    /// <summary>Finds paths on a grid, and moves the agents of a world whose Schema has Navigation.</summary>
    public sealed unsafe class Navigation : Asset
    {
        /// <summary>
        /// The costs are row by row. A wall has 0, and plain ground 1. By default a cell's size is 1.
        /// </summary>
        public Navigation(int width, ReadOnlySpan<byte> costs, Fixed cellSize = default, Vec2 origin = default,
            int nodesPerTick = 10_000)
        {
            fixed (byte* first = costs)
            {
                Open(new()
                {
                    Width = width,
                    Costs = first,
                    CostCount = (nuint)costs.Length,
                    Origin = origin,
                }, cellSize, nodesPerTick);
            }
        }

        /// <summary>The walls are the level's layers of that name. By default a cell is as large as a tile.</summary>
        public Navigation(Level level, string layer, Fixed cellSize = default, int nodesPerTick = 10_000)
        {
            using Arguments arguments = new();
            Open(new() { Level = level.Handle.Handle, Layer = arguments.Text(layer) }, cellSize, nodesPerTick);
            GC.KeepAlive(level);
        }

        /// <summary>Once in each step, before that of physics.</summary>
        public void Step<TInput>(World world, Step<TInput> step) where TInput : unmanaged =>
            Check(retick_navigation_step(Handle, world.Writable, step.Handle));

        /// <summary>It ends at the nearest place that can be reached.</summary>
        public Vec2[] FindPath(World world, Vec2 from, Vec2 to, Fixed radius = default)
        {
            Vec2* first;
            nuint count;
            Check(retick_navigation_find_path(Handle, world.Handle, from, to, radius.Raw, &first, &count));
            return new Span<Vec2>(first, (int)count).ToArray();
        }

        /// <summary>It needs no search.</summary>
        public bool CanReach(World world, Vec2 from, Vec2 to, Fixed radius = default) =>
            Check(retick_navigation_can_reach(Handle, world.Handle, from, to, radius.Raw));

        public byte CostAt(World world, Vec2 point)
        {
            byte cost;
            Check(retick_navigation_cost(Handle, world.Handle, point, &cost));
            return cost;
        }

        /// <summary>For doors and buildings: sets the cost of each cell that the shape overlaps.</summary>
        public void SetCost(World world, Shape shape, byte cost) =>
            Check(retick_navigation_set_cost(Handle, world.Writable, &shape, cost));

        /// <summary>Gives those cells the costs that they have in the grid.</summary>
        public void ResetCost(World world, Shape shape) =>
            Check(retick_navigation_reset_cost(Handle, world.Writable, &shape));

        /// <summary>The walls, and the agents with their paths, for a programmer to look at.</summary>
        public DebugLine[] Draw(World world) => Physics.Draw(this, world);

        private void Open(NavigationOptions options, Fixed cellSize, int nodesPerTick)
        {
            IntPtr made;
            (options.Size, options.CellSize, options.NodesPerTick) =
                ((nuint)sizeof(NavigationOptions), cellSize, nodesPerTick);
            Adopt(retick_navigation_new(&options, &made), &made);
        }
    }
}
