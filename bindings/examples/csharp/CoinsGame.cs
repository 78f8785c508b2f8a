// Runners pick up coins. The folders beside this one hold the same game in C++, C and Lua.
using System;
using Retick;

namespace Coins
{
    public struct Input { public sbyte X, Y; }
    public struct Position { public Vec2 At; }
    public struct Runner { public byte Player; public WorldList<Vec2> Finds; }
    public struct Coin { }
    public struct Dice { public WorldRandom Random; }
    public struct Found { public byte Player; }

    public class CoinsGame : Game<Input>
    {
        public static readonly Filter Runners = new Filter().Write<Position>().Write<Runner>();
        public static readonly Filter Coins = new Filter().Read<Position>().With<Coin>();

        public CoinsGame() : base(new Schema().Singleton<Dice>().Filter(Runners).Filter(Coins)) { }

        protected override void Step(World world, Step<Input> step)
        {
            foreach (int player in step.Joined)
            {
                Spawn(world, new Vec2(160 * (player + 1), 300), new Runner { Player = (byte)player });
            }
            while (world.Count(Coins) < 40)
            {
                ref WorldRandom random = ref world.EditSingleton<Dice>().Random;
                Spawn(world, new Vec2(random.Between(20, 780), random.Between(60, 580)), new Coin());
            }
            world.Each(Runners, (Entity _, ref Position position, ref Runner runner) =>
            {
                Input input = step.Input(runner.Player);
                Vec2 next = position.At + new Vec2(input.X, input.Y).Normalise() * 4;
                position.At = new Vec2(Fixed.Clamp(next.X, 20, 780), Fixed.Clamp(next.Y, 60, 580));
                PickUp(world, step, position.At, ref runner);
            });
        }

        protected override Input ReadInput(int player, long tick) =>
            new() { X = (sbyte)((tick / 23 + player) % 3 - 1), Y = (sbyte)((tick / 37 + player) % 3 - 1) };

        private static void Spawn<T>(World world, Vec2 at, T kind) where T : unmanaged
        {
            Entity entity = world.Create();
            world.Set(entity, new Position { At = at });
            world.Set(entity, kind);
        }

        private static void PickUp(World world, Step<Input> step, Vec2 at, ref Runner runner)
        {
            foreach (Run run in world.Runs(Coins))
            {
                ReadOnlySpan<Position> places = run.Read<Position>();
                foreach (int i in run.Offsets)
                {
                    if ((places[i].At - at).Length() < 24)
                    {
                        world.Append(ref runner.Finds, places[i].At);
                        world.Destroy(run.EntityAt(i));
                        step.Emit(new Found { Player = runner.Player });
                    }
                }
            }
        }
    }
}
