// loop.cpp, in C#.
using System;
using System.Diagnostics;
using Retick;

namespace Bench;

internal static class Loop
{
    private record struct Position(long X, long Y);
    private record struct Velocity(long X, long Y);

    private static readonly Filter Movers = new Filter().Write<Position>().Read<Velocity>();

    public static void Print(int moving, bool isEach)
    {
        using var world = new World(new Schema { MaxEntities = 100_000 }.Filter(Movers));
        for (int i = 0; i < 100_000; ++i)
        {
            Entity entity = world.Create();
            world.Set<Position>(entity);
            if (i % 4 < moving)
            {
                world.Set(entity, new Velocity(i, 1));
            }
        }
        double best = double.MaxValue;
        for (int round = 0; round < 10; ++round)
        {
            var clock = Stopwatch.StartNew();
            for (int i = 0; i < 200; ++i)
            {
                if (isEach)
                {
                    world.Each(Movers, static (Entity _, ref Position position, ref Velocity velocity) =>
                        (position.X, position.Y) = (position.X + velocity.X, position.Y + velocity.Y));
                }
                else
                {
                    Move(world);
                }
            }
            best = Math.Min(best, clock.Elapsed.TotalSeconds * 1e9);
        }
        Console.WriteLine($"{best / 200 / world.Count(Movers):f2} {world.Hash():x16}");
    }

    private static void Move(World world)
    {
        foreach (Run run in world.Runs(Movers))
        {
            Span<Position> positions = run.Write<Position>();
            ReadOnlySpan<Velocity> velocities = run.Read<Velocity>();
            foreach (int i in run.Offsets)
            {
                positions[i].X += velocities[i].X;
                positions[i].Y += velocities[i].Y;
            }
        }
    }
}
