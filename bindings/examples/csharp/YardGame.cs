// Players kick crates around a yard, which a guard crosses. The folder lua has the same game.
using System.IO;
using Retick;
using Retick.Content;
using Retick.Motion;

namespace Yard;

public enum LootKind : byte { Wood, Gold }
public struct Loot { public LootKind Kind; }
public struct Score { public int Bumps; }
public struct Keys { public InputButton Kick; }

public class YardGame : Game<Keys>
{
    private readonly Prefabs prefabs;
    private readonly Physics physics;
    private readonly Navigation navigation;

    public YardGame(string data)
        : base(new Schema { Physics = true, Navigation = true }.Component<Loot>().Singleton<Score>())
    {
        prefabs = AddAsset(new Prefabs(Path.Combine(data, "prefabs.jsonc"), World));
        Level level = AddAsset(new Level(Path.Combine(data, "yard.tmx"), prefabs, pixelsPerUnit: 16));
        physics = AddAsset(new Physics(gravity: default, level, "walls"));
        navigation = AddAsset(new Navigation(level, "walls"));
        level.Spawn(World);
    }

    protected override void Step(World world, Step<Keys> step)
    {
        foreach (int player in step.Players)
        {
            if (step.Input(player).Kick.Pressed)
            {
                Entity crate = prefabs.Spawn(world, prefabs["crate"], new Transform(new Vec2(2 + 3 * player, 5)));
                physics.ApplyImpulse(world, crate, new Vec2(3, -8));
            }
        }
        navigation.Step(world, step);
        physics.Step(world, step);
        world.EditSingleton<Score>().Bumps += Physics.Began(world).Length;
    }

    protected override Keys ReadInput(int player, long tick) => new() { Kick = tick % 40 == 9 };
}
