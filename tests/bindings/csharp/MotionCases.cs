using System.Collections.Generic;
using System.Linq;
using System.Text;
using Retick;
using Retick.Content;
using Retick.Motion;
using static Tests.Checks;

namespace Tests;

/// <summary>
/// Each call of physics, navigation and content, against plain geometry. matches.sh compares a game with C++.
/// </summary>
internal static class MotionCases
{
    private static bool IsNear(Fixed value, double expected) => System.Math.Abs((double)value - expected) < 0.05;

    private static Entity Make(World world, Vec2 at, Box shape)
    {
        Entity entity = world.Create();
        world.Set(entity, new Transform(at));
        world.Set(entity, new Collider { Shape = shape });
        return entity;
    }

    public static void BodiesRestOnTheTerrainWhereQueriesFindThem()
    {
        using var physics =
            new Physics(new Vec2(0, 10), new() { Origin = new(0, 5), Width = 8, Tiles = [1, 1, 1, 1, 1, 1, 1, 1] });
        using var game = new Rules(new Schema { Physics = true }, physics);
        World world = game.World;
        Entity ball = Make(world, new(2, 0), Box.Circle((Fixed)0.5));
        Entity hero = Make(world, new(5, 3), Box.Capsule(2, (Fixed)0.5));
        Entity pendulum = Make(world, new(12, 0), new Box(1, 2));
        world.Set<Body>(ball);
        world.Set(pendulum, new Body { Damping = 2 });
        world.Set(pendulum, Joint.Between(world, JointKind.Distance, default, pendulum, new(10, 0), new(12, 0)));
        world.Set<Character>(hero);
        int landings = 0;
        game.Play = (stepped, step) =>
        {
            physics.MoveAndSlide(stepped, step, hero, new Vec2(0, 3));
            physics.Step(stepped, step);
            landings += Physics.Began(stepped).ToArray().Count(contact => contact.A == ball && contact.B == default);
        };
        Advance(game, world, 400);
        Expect(landings == 1 && IsNear(world.Read<Transform>(ball).Position.Y, 4.5) &&
            world.Read<Character>(hero).OnGround);
        Expect(IsNear(world.Read<Transform>(pendulum).Position.Y, 2) && physics.MassOf(world, pendulum) == 2);
        Expect(physics.Raycast(world, new(2, 0), new(0, 8)) is { } hit && hit.Entity == ball &&
            IsNear(hit.Fraction, 0.5));
        Expect(physics.Raycast(world, new(2, 0), new(0, 8), new() { Ignore = ball, NoTerrain = true }) == null);
        Expect(physics.Overlap(world, new Shape
        {
            Hull = new(new(1, 4), new(3, 4), new(2, 6))
        }).SequenceEqual([default, ball]));
        Expect(physics.Nearest(world, new(2, 3), 9) is { } near && near.Entity == ball && IsNear(near.Distance, 1));
        Expect(physics.SetTile(world, physics.CellAt(new(7, 5)), 0) && physics.Tile(world, new(7, 0)) == 0 &&
            physics.Draw(world).Length > 16);
        Physics.Teleport(world, ball, new(new(7, -9)));
        Advance(game, world, 1);
        Expect(Physics.Ended(world).Length > 0);
    }

    public static void AnAgentGoesThroughADoorOnceItIsOpen()
    {
        using var navigation = new Navigation(width: 3, [1, 0, 1, 1, 1, 1, 1, 0, 1], cellSize: 2);
        using var game = new Rules(new Schema { Navigation = true }, navigation) { Play = navigation.Step };
        World world = game.World;
        Entity walker = world.Create();
        world.Set(walker, new Transform(new(1, 1)));
        world.Set(walker, new Agent { Radius = (Fixed)0.4, Speed = 5, Goal = new(5, 1) });
        Shape door = new(new Box(1, 1), new(3, 3));
        navigation.SetCost(world, door, 0);
        Advance(game, world, 60);
        Expect(world.Read<Agent>(walker).Status == AgentStatus.Unreachable &&
            !navigation.CanReach(world, new(1, 1), new(5, 1)));
        navigation.ResetCost(world, door);
        Advance(game, world, 200);
        Expect(world.Read<Agent>(walker).Status == AgentStatus.Arrived && navigation.CostAt(world, new(3, 3)) == 1);
        Expect(navigation.FindPath(world, new(1, 1), new(5, 1)) is [_, _, .., var last] && last == new Vec2(5, 1));
    }

    public static void PrefabsLoadFromMemoryAndAStepNeedsThemAmongItsAssets()
    {
        using var game = new Rules(new Schema().Component<Yard.Loot>());
        var files = new Dictionary<string, byte[]>
        {
            ["a/loot.json"] = Encoding.UTF8.GetBytes("{\"chest\": {\"Loot\": {\"kind\": \"gold\"}}}")
        };
        using var prefabs = new Prefabs("a", game.World, files);
        Expect(game.World.Read<Yard.Loot>(prefabs.Spawn(game.World, prefabs["chest"])).Kind == Yard.LootKind.Gold);
        Throws("chest", () => _ = prefabs["chset"]);
        game.Play = (world, _) => prefabs.Spawn(world, prefabs["chest"]);
        Throws("among the game's assets", () => game.SyncTest(2));
    }
}
