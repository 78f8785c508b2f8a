using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Coins;
using Retick;
using static Tests.Checks;

namespace Tests;

/// <summary>What a game needs around its step. The guide shows some of it.</summary>
internal static class MatchCases
{
    private sealed class Sprite { public float X, Y; public bool IsDestroyed; }

    public static void AMatchOnTheGamesOwnTransportOutlivesItsHost()
    {
        var queue = new MessageQueue();
        using var game = new CoinsGame();
        var match = new MatchSettings { Players = 3, EndTick = 400 };
        using Session host =
            Session.Host(new Transport(new QueueCarrier(queue, 71)), game, match, new() { MigrateHost = true });
        using Session first = Session.Join(new Transport(new QueueCarrier(queue, 72, host: 71)), game);
        using Session second = Session.Join(new Transport(new QueueCarrier(queue, 73, host: 71)), game);
        for (int frame = 0; frame < 1200; ++frame)
        {
            if (frame == 150) { host.Leave(); }
            if (frame % 200 == 0) { GC.Collect(); }
            Array.ForEach([host, first, second], session => session.Update(Frame * frame));
        }
        Expect(first.EndReason == EndReason.Finished && second.EndReason == EndReason.Finished && first.HostPeer != 0);
        Expect(first.ConfirmedWorld.Tick == 400 && first.ConfirmedWorld.Hash() == second.ConfirmedWorld.Hash());
    }

    public static void AnExceptionFromACarrierComesBackFromUpdate()
    {
        using var game = new CoinsGame();
        var carrier = new QueueCarrier(new MessageQueue(), 72, host: 71) { Fault = new IOException("logged out") };
        using Session client = Session.Join(new Transport(carrier), game);
        Exception thrown = Throws("logged out", () =>
            Enumerable.Range(0, 5).ToList().ForEach(frame => client.Update(Frame * frame)));
        Expect(thrown.InnerException == carrier.Fault && client.State == SessionState.Ended);
    }

    public static void TheGuidesLobbyIsRecordedDrawnReplayedAndSaved()
    {
        string folder = Directory.CreateDirectory(Path.Combine(Path.GetTempPath(), Path.GetRandomFileName())).FullName;
        using var network = new SimulatedNetwork(BadLine);
        Transport transport = network.Endpoint(isHost: true);
        using var game = new CoinsGame();
        using var runner = SessionRunner.Host(transport, game, new() { Players = 2, EndTick = 300 }, new()
        {
            Name = "Ada",
            Lobby = true,
            StartWith = 2,
            Admit = applicant => applicant.Name != "" ? null : "Choose a name first",
            Record = Path.Combine(folder, "match.replay"),
            KeepPast = TimeSpan.FromSeconds(5),
        });
        Session session = runner.Session;
        var sprites = new List<Sprite>();
        Sprite MakeSprite()
        {
            sprites.Add(new Sprite());
            return sprites[^1];
        }
        runner.Bind<Position, Sprite>(CoinsGame.Coins,
            create: (world, entity) => MakeSprite(),
            move: (sprite, at) => (sprite.X, sprite.Y) = (at.X, at.Y),
            remove: sprite => sprite.IsDestroyed = true);
        using var guest =
            Session.Join(network.Endpoint(isHost: false), game, new() { Name = "Bo", TrackCorrections = true });

        var lines = new HashSet<string>();
        void Show(string line) => lines.Add(line);
        (TimeSpan now, int corrected, bool hasClickedReady) = (default, 0, false);
        for (int frame = 0; frame < 700; ++frame)
        {
            hasClickedReady = frame == 100;
            runner.Update(now = network.Advance(Frame));
            foreach (Peer peer in session.Roster)
            {
                Show($"{peer.Name}: {peer.RoundTrip.TotalMilliseconds:f0} ms{(peer.IsReady ? ", ready" : "")}");
            }
            if (hasClickedReady) { session.SetReady(); }
            if (session.AllReady) { session.Start(); }
            guest.Update(now);
            if (frame == 80) { guest.SetReady(); }
            foreach ((World before, World after) in guest.Corrections)
            {
                corrected += before.Hash() != after.Hash()
                ? 1
                : 0;
            }
        }
        Expect(lines.Any(line =>
            line.StartsWith("Bo: 1", StringComparison.Ordinal) && line.EndsWith("ready", StringComparison.Ordinal)));
        var places = new List<(float, float)>();
        session.World.Each(CoinsGame.Coins, (Entity _, ref Position coin) =>
            places.Add(((float)coin.At.X, (float)coin.At.Y)));
        Expect(sprites.Where(sprite => !sprite.IsDestroyed).Select(sprite =>
            (MathF.Round(sprite.X), MathF.Round(sprite.Y)))
            .OrderBy(at => at).SequenceEqual(places.OrderBy(at => at)));
        Throws("may only be read", () =>
            session.World.Each(CoinsGame.Coins, (Entity _, ref Position coin) => coin.At.X = 0));
        Expect(corrected > 0 && sprites.Count > places.Count && session.RecordingError == null);

        using var killCam = new InstantReplay(session, TimeSpan.FromSeconds(2));
        Expect(killCam.World.Tick is > 150 and <= 180);
        while (!killCam.AtEnd) { killCam.Update(now += Frame); }
        using World verified = game.VerifyReplay(session.Recording!, endTick: 300);
        Expect(killCam.World.Hash() == verified.Hash() && verified.Hash() == guest.ConfirmedWorld.Hash());

        string path = Path.Combine(folder, "coins.save");
        session.ConfirmedWorld.Save(path);

        using var resumed = new CoinsGame();
        LoadOptions older = new() { Renames = { ["Runner.Seat"] = "Player" } };
        LoadReport report = resumed.World.Load(path, older.Convert("Runner.Seat", (int seat) => (byte)seat));
        Expect(report.IsExact && resumed.World.Hash() == verified.Hash());
        Directory.Delete(folder, recursive: true);
    }

    public static void CullingThinsOnlyPredictedTicks()
    {
        Filter active = new Filter().Write<Position>().Without<Culled>();
        using var game = new Rules(new Schema().Filter(active));
        Entity far = game.World.Create();
        game.World.Set<Position>(far);
        int skipped = 0;
        game.Cull = (world, _) => world.Set<Culled>(far);
        game.Play = (world, step) =>
        {
            world.Each(active, (Entity _, ref Position position) => position.At.X += 1);
            skipped += world.Count(active) == 0 && step.IsPredicted ? 1 : 0;
        };
        using var network = new SimulatedNetwork(BadLine);
        using Session host = Session.Host(network.Endpoint(isHost: true), game, new() { EndTick = 100 });
        using Session client = Session.Join(network.Endpoint(isHost: false), game);
        for (int frame = 0; frame < 300; ++frame)
        {
            TimeSpan now = network.Advance(Frame);
            host.Update(now);
            client.Update(now);
        }
        Expect(skipped > 0 && client.ConfirmedWorld.Read<Position>(far).At.X == 100);
    }
}
