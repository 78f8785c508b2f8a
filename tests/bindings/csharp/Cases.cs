using System;
using System.Collections.Generic;
using System.IO;
using Coins;
using Retick;
using static Tests.Checks;

namespace Tests;

internal static unsafe class Cases
{
    private enum Mood : short { Calm, Angry }

#pragma warning disable CS0649
    private struct Unit { public bool IsAlive; public Mood Mood; public fixed int Ammo[2]; public double MaxSpeed; }
    private struct Bad { public char Letter; }
#pragma warning restore CS0649

    [Signature("Unit{is_alive:bool,mood:i16,ammo:array<i32,2>,max_speed:f64}")]
    private struct SpelledUnit { public fixed long Room[3]; }

    private record struct Team(PlayerSet Members, Vec3 Home);

    [Signature("Team{members:retick::PlayerSet{mask:u64},home:retick::Vec3{x:fixed,y:fixed,z:fixed}}")]
    private struct SpelledTeam { public fixed long Room[4]; }

    private record struct Bonus(int Coins);
    private record struct Prize(int Gold);

    public static void AStructHasTheSignatureOfItsFields()
    {
        using var world = new World(new Schema().Component<Unit>());
        Entity entity = world.Create();
        world.Set(entity, new Unit { Mood = Mood.Angry, MaxSpeed = 2 });
        Expect(world.Read<SpelledUnit>(entity).Room[2] == BitConverter.DoubleToInt64Bits(2));
        Throws("Char cannot be state", () => new Schema().Component<Bad>());
        using var teams = new World(new Schema().Singleton<Team>());
        teams.EditSingleton<Team>() = new(new PlayerSet(5), new Vec3(1, 2, 3));
        Expect(teams.ReadSingleton<SpelledTeam>().Room[0] == 5);
    }

    public static void TheMathsIsThatOfCpp()
    {
        Expect(Fixed.Clamp(0, 5, 3) == 3 && (int)Fixed.Parse("-0.5") == -1 && Fixed.Pi == Fixed.Acos(-1));
        Expect(Fixed.Abs(Fixed.Round(Fixed.Parse("-2.5"))) == 3 && Fixed.Lerp(2, 6, (Fixed)0.25) == 3);
        Expect((2 * new Vec2(1, 2)).Dot(new(3, 4)) == 22 && new Vec2(1, 2).Cross(new(3, 4)) == -2);
        Expect(new Vec3(2, 0, 0).Cross(new(0, 3, 0)) / 2 == new Vec3(0, 0, 3) && new Vec3(2, 3, 6).Length() == 7);
    }

    public static void AStepMayLookAhead()
    {
        using var game = new LookingGame();
        using var inputs = new Inputs(game, 1);
        game.Advance(game.World, inputs, tickRate: 30);
        Expect(game.World.ReadSingleton<Prize>().Gold == 30 + 60);
    }

    public static void MistakesThrow()
    {
        using var game = new CoinsGame();
        World world = game.World.Clone();
        Entity entity = world.Create();
        Throws("has no Position", () => world.Read<Position>(entity));
        world.Set<Runner>(entity);
        Throws("not a list", () =>
        {
            Runner copy = world.Read<Runner>(entity);
            world.Append(ref copy.Finds, default);
        });
        world.Set<Position>(entity);
        Throws("a loop over this world is open", () =>
        {
            foreach (Run run in world.Runs(CoinsGame.Runners)) { world.Dispose(); }
        });
        world.Destroy(entity);
        Throws("set", () => world.Set<Coin>(entity));
        world.Dispose();
        Throws("disposed", () => world.Create());
    }

    public static void ListsRelationsHistoryAndSavesKeepTheirValues()
    {
        using var world = new World(new Schema { Hierarchy = true, StableIds = true }.Component<Runner>());
        using var history = new History(4);
        Entity parent = world.Create(), child = world.Create();
        world.SetParent(child, parent);
        StableId id = world.AssignStableId(child);
        world.Set<Runner>(child);
        ref WorldList<Vec2> finds = ref world.Edit<Runner>(child).Finds;
        world.Resize(ref finds, 2);
        world.Splice(ref finds, 1, 0, new Vec2[] { new(3, 4) });
        world.Edit(ref finds, 2, 1)[0].X = Fixed.Parse("0.25");
        history.Save(world);
        using World before = world.Clone();
        world.DestroySubtree(parent);
        Expect(world.FindEntity(id) == default && world.Diff(before) != "");
        history.Restore(0, world);
        world.Load(world.Save());
        Expect(world.Hash() == before.Hash() && world.FirstChild(parent) == world.FindEntity(id));
        ReadOnlySpan<Vec2> read = world.Read(in world.Read<Runner>(child).Finds);
        Expect(read.Length == 3 && read[1].Length() == 5 && read[2].X * 4 == 1);

        using var old = new World(new Schema().Singleton<Bonus>());
        using var renamed = new World(new Schema().Singleton<Prize>());
        old.EditSingleton<Bonus>().Coins = 7;
        renamed.Load(old.Save(), new() { Renames = { ["Bonus"] = "Prize", ["Bonus.coins"] = "gold" } });
        Expect(renamed.ReadSingleton<Prize>().Gold == 7);
    }

    public static void AFrameMakesNoGarbage()
    {
        using var game = new RunningGame();
        using var network = new SimulatedNetwork(BadLine);
        using Transport near = network.Endpoint(isHost: true), far = network.Endpoint(isHost: false);
        using Session host = Session.Host(near, game), client = Session.Join(far, game);
        long before = 0, seen = 0;
        for (int frame = 0; frame < 900; ++frame)
        {
            before = frame == 300 ? GC.GetAllocatedBytesForCurrentThread() : before;
            TimeSpan now = network.Advance(Frame);
            host.Update(now);
            client.Update(now);
            if (frame % 30 == 29) { client.SendMessage(new Bonus(1)); }
            foreach (GameEvent<Found> found in client.Events<Found>(EventStage.Raised)) { seen += found.Tick; }
            foreach (Message message in host.Messages) { seen += message.TryRead(out Bonus bonus) ? bonus.Coins : 0; }
            foreach (Notice notice in client.Notices) { seen += notice.Tick; }
            foreach (Peer peer in client.Roster) { seen += peer.Data.Length; }
            foreach (Run run in client.World.Runs(CoinsGame.Runners)) { seen += run.Read<Runner>()[0].Finds.Count; }
        }
        long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        Expect(garbage == 0 && seen > 0 && client.Rollbacks > 0);
    }

    public static void FixedSaturates()
    {
        Fixed large = 2_000_000_000;
        Expect((large + large).Raw == long.MaxValue && (-large - large).Raw == long.MinValue);
        Expect(Fixed.MulDiv(large, 3, 6) == 1_000_000_000);
    }

    public static void AnExceptionFromAdmitStaysOnTheHost()
    {
        using var game = new PrizeGame();
        using var network = new SimulatedNetwork(BadLine);
        using Transport near = network.Endpoint(isHost: true), far = network.Endpoint(isHost: false);
        using var host = Session.Host(near, game, new(), new() { Admit = _ => throw new IOException("database") });
        using var client = Session.Join(far, game);
        for (int frame = 0; frame < 120; ++frame)
        {
            TimeSpan now = network.Advance(Frame);
            host.Update(now);
            client.Update(now);
        }
        Expect(host.AdmitException is IOException && client.EndReason == EndReason.Refused);
        Expect(!client.EndMessage!.Contains("database", StringComparison.Ordinal));
    }

    public static void ALobbyLeadsToARecordedMatchWithCommandsAndARematch()
    {
        string path = Path.GetTempFileName();
        using var game = new PrizeGame();
        using var network = new SimulatedNetwork(BadLine);
        using Transport near = network.Endpoint(isHost: true), far = network.Endpoint(isHost: false);
        using var writer = new ReplayWriter(path, game, tickRate: 60);
        var heard = new List<string?>();
        Message kept = default;
        using var host = Session.Host(near, game, new() { EndTick = 100, Game = new byte[] { 9 } }, new()
        {
            Lobby = true,
            ReplayWriter = writer,
            Admit = applicant => applicant.Name == "Zoë" && applicant.Ticket[0] == 5 ? null : "who?",
        });
        using var client = Session.Join(far, match => match.Game[0] == 9 ? game : throw new InvalidDataException(),
            new() { Name = "Zoë", Ticket = new byte[] { 5 } });
        void Play(int frames)
        {
            for (GC.Collect(); frames > 0; --frames)
            {
                TimeSpan now = network.Advance(Frame);
                host.Update(now);
                client.Update(now);
                foreach (Message message in host.Messages) { heard.Add((kept = message).Text); }
            }
        }
        Play(90);
        client.SendText("prêt");
        Expect(client.State == SessionState.Waiting && client.LocalPlayers.Contains(1));
        host.Start();
        Play(50);
        client.SendCommand(1, new Bonus(3));
        host.SendCommand(PlayerSet.Host, new Bonus(4));
        Play(200);
        Expect(heard is ["prêt"] && client.ConfirmedWorld.ReadSingleton<Prize>().Gold == 7);
        Throws("an earlier update", () => _ = kept.Text);
        Throws("only be read", () => client.World.Create());
        writer.Dispose();
        using var replay = new ReplayPlayer(path, game);
        File.Delete(path);
        replay.Seek(replay.LastTick);
        Expect(!replay.Step() && replay.World.Hash() == client.ConfirmedWorld.Hash());

        host.SetMatch(game, new() { EndTick = 30, Game = new byte[] { 9 } });
        Play(90);
        host.Start();
        Play(150);
        Expect(client.GetMatch().EndTick == 30 && client.ConfirmedWorld.Tick == 30);
    }

    public static void AnExceptionInTheStepEndsTheMatchAndComesBack()
    {
        using var game = new PrizeGame();
        Throws("negative", () => game.SyncTest(ticks: 20));
        game.SyncTest(20, giveCommands: (world, inputs) => inputs.AddCommand(0, new Bonus(1)), ownInputsOnly: true);
        using var network = new SimulatedNetwork();
        using Transport near = network.Endpoint(isHost: true);
        using var host = Session.Host(near, game, new() { Players = 1 });
        host.Update(network.Advance(Frame));
        host.SendCommand(0, new Bonus(-1));
        Exception thrown = Throws("negative", () =>
        {
            for (int frame = 0; frame < 60; ++frame) { host.Update(network.Advance(Frame)); }
        });
        Expect(thrown.InnerException is InvalidOperationException && host.EndReason == EndReason.GameError);
    }

    /// <summary>It has no lambda, which would be the game's own garbage.</summary>
    private sealed class RunningGame : CoinsGame
    {
        protected override void Step(World world, Step<Input> step)
        {
            foreach (int player in step.Joined)
            {
                Entity entity = world.Create();
                world.Set<Position>(entity);
                world.Set<Runner>(entity);
            }
            foreach (
                Run run in world.Runs(Runners)) { run.Write<Position>()[0].At.X += step.Input(0).X + step.Input(1).X; }
            step.Emit(new Found());
        }
    }

    private sealed class LookingGame() : Game<Input>(new Schema().Singleton<Prize>())
    {
        protected override void Step(World world, Step<Input> step)
        {
            world.EditSingleton<Prize>().Gold += step.TickRate;
            if (step.TickRate == 30)
            {
                using World ahead = world.Clone();
                using var inputs = new Inputs(this, 1);
                Advance(ahead, inputs);
                world.EditSingleton<Prize>() = ahead.ReadSingleton<Prize>();
            }
        }
    }

    private sealed class PrizeGame : Game<Input>
    {
        public PrizeGame() : base(new Schema().Singleton<Prize>()) => DeclareCommand<Bonus>();

        protected override void Step(World world, Step<Input> step)
        {
            for (int player = PlayerSet.Host; player < 1 || step.Players.Contains(player); ++player)
            {
                foreach (Bonus bonus in step.Commands<Bonus>(player))
                {
                    world.EditSingleton<Prize>().Gold +=
                        bonus.Coins >= 0 ? bonus.Coins : throw new InvalidOperationException("a negative bonus");
                }
            }
        }
    }
}
