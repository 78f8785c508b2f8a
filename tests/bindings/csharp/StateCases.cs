using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Coins;
using Retick;
using static Tests.Checks;

namespace Tests;

/// <summary>Ordinary code either gives the right state, or is refused.</summary>
internal static class StateCases
{
    private static class Player
    {
        public record struct State(int Value);
        public struct Dead { }
    }

    private static class Enemy
    {
        public record struct State(int Value);
        public struct Dead { }
    }

    private static class Before { public record struct Fighter(short Damage); }

    private struct Fighter()
    {
        public int Damage;
        public int Stocks = 3;
        public Fixed Speed = Fixed.Parse("1.5");
    }

#pragma warning disable CS0649
    private struct Roster { public WorldList<Fighter> Bench; }
#pragma warning restore CS0649
    private record struct Label(InlineString16 Name, InlineVector4<Vec2> Route);

    public static void AssigningAListFailsTheStepAndTheSave()
    {
        string path = Path.GetTempFileName();
        using var game = new Rules(new Schema().Component<Runner>());
        Entity a = game.World.Create(), b = game.World.Create();
        game.World.Set<Runner>(a);
        game.World.Set<Runner>(b);
        game.World.Append(ref game.World.Edit<Runner>(a).Finds, new Vec2(1, 2));
        game.World.Save(path);
        byte[] good = File.ReadAllBytes(path);

        game.Play = (world, _) => world.Edit<Runner>(b) = world.Read<Runner>(a);
        Throws("a list in a Runner is a copy", () => game.SyncTest(5));
        game.Play = (world, _) => world.Edit<Runner>(a) = new Runner();
        Throws("a list was overwritten", () => game.SyncTest(5));
        game.Play = (world, _) =>
        {
            Runner stale = world.Read<Runner>(a);
            world.Append(ref world.Edit<Runner>(a).Finds, default);
            world.Edit<Runner>(a) = stale;
        };
        Throws("from before its list changed", () => game.SyncTest(5));

        game.World.Edit<Runner>(b) = game.World.Read<Runner>(a);
        Throws("must not be assigned", () => game.World.Save(path));
        Expect(File.ReadAllBytes(path).SequenceEqual(good));
        File.Delete(path);
    }

    public static void AValueThatWasReadCanBeSetAgain()
    {
        using var world = new World(new Schema().Component<Runner>());
        Entity a = world.Create(), b = world.Create();
        world.Set<Runner>(a);
        world.Append(ref world.Edit<Runner>(a).Finds, new Vec2(1, 2));
        world.Set(a, world.Read<Runner>(a) with { Player = 7 });
        world.Load(world.Save());
        Expect(world.Read<Runner>(a).Player == 7 && world.Read(in world.Read<Runner>(a).Finds)[0].Y == 2);
        Throws("empty lists", () => world.Set(b, world.Read<Runner>(a)));
    }

    public static void ADrawFromACopyOfAGeneratorIsRefused()
    {
        // The compiler refuses to pass what was only read, or a property, by ref.
        Expect(typeof(WorldRandom).GetMethod("Between") == null);
        Expect(typeof(WorldRandomDraws).GetMethod("Next")!.GetParameters()[0] is
        {
            IsIn: false,
            ParameterType.IsByRef: true
        });
        using var game = new Rules(new Schema().Singleton<Dice>());
        game.Play = (world, _) =>
        {
            Dice copy = world.ReadSingleton<Dice>();
            copy.Random.Between(1, 6);
        };
        Throws("a copy of the generator in Dice", () => game.SyncTest(5));

        using var unseeded = new Rules(new Schema().Component<Dice>());
        unseeded.Play = (world, step) =>
        {
            WorldRandom ofThisLevel = new() { Seed = (ulong)(step.Tick / 600) };
            ofThisLevel.Next();
            world.Set<Dice>(world.Create());
        };
        unseeded.SyncTest(20);

        var faces = new HashSet<int>();
        game.Play = (world, step) =>
        {
            WorldRandom ofThisTick = new() { Seed = (ulong)step.Tick };
            ofThisTick.Next();
            Dice copy = world.ReadSingleton<Dice>();
            faces.Add(copy.Random.Between(1, 6));
            world.EditSingleton<Dice>() = copy;
        };
        game.SyncTest(100);
        Expect(faces.Count == 6);
    }

    public static void StructsOfOneNameAreDifferentComponents()
    {
        using var world = new World(new Schema()
            .Component<Player.State>().Component<Enemy.State>().Component<Player.Dead>().Component<Enemy.Dead>());
        Entity entity = world.Create();
        world.Set(entity, new Player.State(1));
        world.Set(entity, new Enemy.State(2));
        world.Set<Enemy.Dead>(entity);
        world.Load(world.Save());
        Expect(world.Read<Player.State>(entity).Value == 1 && !world.Has<Player.Dead>(entity));
        using var players = new World(new Schema().Component<Player.State>());
        Throws("Enemy.State is not in this world's Schema", () => players.Set(players.Create(), new Enemy.State(2)));
        using var inputs = new Inputs(new CoinsGame(), 1);
        inputs.AddCommand(0, new Player.State(1));
        Throws("could not be told apart", () => inputs.AddCommand(0, new Enemy.State(1)));
    }

    public static void FieldInitialisersAreTheDefaults()
    {
        using var old = new World(new Schema().Component<Before.Fighter>());
        Entity veteran = old.Create();
        old.Set(veteran, new Before.Fighter(20));
        using var world = new World(new Schema().Component<Fighter>().Singleton<Roster>());
        LoadReport report = world.Load(old.Save(), new LoadOptions().Convert("Fighter.Damage", (short damage) =>
            damage * 10));
        Expect(world.Read<Fighter>(veteran) is { Damage: 200, Stocks: 3 } && report.Added.Contains("Fighter.stocks"));
        Entity recruit = world.Create();
        world.Set<Fighter>(recruit);
        Expect(world.Read<Fighter>(recruit).Speed * 2 == 3 && !report.IsExact);
        using var single = new World(new Schema().Singleton<Fighter>().Singleton<Roster>());
        single.Resize(ref single.EditSingleton<Roster>().Bench, 2);
        Expect(single.ReadSingleton<Fighter>().Stocks == 3 &&
            single.Read(in single.ReadSingleton<Roster>().Bench)[1].Stocks == 3);
    }

    public static void EachPassesOverHolesAndWhatItHasDestroyed()
    {
        using var world = new World(new Schema().Filter(CoinsGame.Coins));
        Entity[] all = Enumerable.Range(0, 10).Select(_ => world.Create()).ToArray();
        foreach (Entity entity in all.Where(entity => entity.Index != 3))
        {
            world.Set(entity, new Position { At = new((int)entity.Index, 0) });
            world.Set<Coin>(entity);
        }
        var seen = new List<int>();
        world.Each(CoinsGame.Coins, (Entity entity, ref Position position) =>
        {
            seen.Add((int)position.At.X);
            if (entity == all[0]) { world.Destroy(all[5]); }
        });
        Expect(seen is [0, 1, 2, 4, 6, 7, 8, 9]);

        using var history = new History(2);
        history.Save(world);
        world.Each(CoinsGame.Coins, (Entity _, ref Position onlyRead) => onlyRead.At.Y = 1);
        history.Restore(0, world);
        Expect(world.Read<Position>(all[9]).At.Y == 0);
    }

    public static void AStepCannotChangeTheStartingWorld()
    {
        using var game = new Rules(new Schema().Singleton<Fighter>());
        game.Play = (_, _) => game.World.EditSingleton<Fighter>().Damage++;
        Throws("starting world", () => game.SyncTest(5));
    }

    public static void InlineStringsAndVectorsSurviveASave()
    {
        InlineVector4<Vec2> route = default;
        foreach (int x in new[] { 1, 2, 3, 4 }) { route.Add(new Vec2(x, 0)); }
        Throws("5 items do not fit in 4", () => route.Add(new Vec2()));
        route.RemoveAt(1);
        Throws("does not fit in 16", () => _ = new InlineString16("seventeen letters"));
        using var world = new World(new Schema().Singleton<Label>());
        world.EditSingleton<Label>() = new("Zoë", route);
        world.Load(world.Save());
        Label label = world.ReadSingleton<Label>();
        Expect(label.Name == "Zoë" && label.Name.ToString() == "Zoë" && label.Route.Count == 3 &&
            label.Route[1].X == 3);
    }

    public static void AnErrorNamesOptionsAsCSharpDoes()
    {
        using var world = new World(new Schema { MaxEntities = 2 });
        Entity a = world.Create(), b = world.Create();
        Throws("MaxEntities is 2", () => world.Create());
        Throws("Set Hierarchy in the Schema", () => world.SetParent(a, b));
        Throws("Set StableIds in the Schema", () => world.AssignStableId(a));
        Throws("Set Physics in the Schema", () => Retick.Motion.Physics.Began(world));
    }

#if NET
    public static void AFixedIsANumberInJson()
    {
        Expect(System.Text.Json.JsonSerializer.Serialize(new Vec2(Fixed.Parse("0.1"), -3)) == "{\"X\":0.1,\"Y\":-3}");
        var random = new Random(1);
        for (int i = 0; i < 1000; ++i)
        {
            Vec2 v = new(Fixed.FromRaw(random.NextInt64(long.MinValue, long.MaxValue)), Fixed.FromRaw(random.Next()));
            Expect(
                System.Text.Json.JsonSerializer.Deserialize<Vec2>(System.Text.Json.JsonSerializer.Serialize(v)) == v);
        }
    }
#endif
}
