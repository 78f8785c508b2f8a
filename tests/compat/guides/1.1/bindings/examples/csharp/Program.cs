// Joins a match on this machine with a bot: dotnet Coins.dll PORT
using System;
using System.Diagnostics;
using System.Threading;
using Coins;
using Retick;

if (args.Length != 1 || !ushort.TryParse(args[0], out ushort port))
{
    Console.Error.WriteLine("usage: dotnet Coins.dll PORT");
    return 2;
}
using var game = new CoinsGame();
using var enet = Transport.EnetConnect("127.0.0.1", port);
using var lossy = enet.Impair(new() { Seed = 3, Latency = TimeSpan.FromMilliseconds(20), Loss = 0.1 });
using var session = Session.Join(lossy, game);
var clock = Stopwatch.StartNew();
int found = 0;
while (session.State != SessionState.Ended)
{
    session.Update(clock.Elapsed); // session.World is the one to draw
    foreach (GameEvent<Found> _ in session.Events<Found>(EventStage.Confirmed))
    {
        ++found;
    }
    Thread.Sleep(4);
}
Console.WriteLine($"{found} coins, hash {session.ConfirmedWorld.Hash():x16}");
return session.EndReason == EndReason.Finished ? 0 : 1;
