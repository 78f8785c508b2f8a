// Runs each public method of the classes whose names end in Cases. It needs no package, so that Mono can run it too.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using Retick;

switch (args.FirstOrDefault())
{
    case "bench":
        Bench.Loop.Print(moving: 4, isEach: args.Length > 1);
        Bench.Loop.Print(moving: 3, isEach: args.Length > 1);
        return 0;
    case "listen": // and never dispose, as a script in an editor might
        Tests.LifetimeCases.Forgotten = Session.Host(Transport.EnetListen("127.0.0.1", Port()), new Coins.CoinsGame());
        return 0;
    case "yard":
        return JoinYard();
    default:
        foreach (MethodInfo test in Assembly.GetExecutingAssembly().GetTypes()
            .Where(type => type.Name.EndsWith("Cases", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null);
            Console.WriteLine($"passed: {test.Name}");
        }
        return 0;
}

ushort Port() => ushort.Parse(args[1], CultureInfo.InvariantCulture);

int JoinYard()
{
    using var game = new Yard.YardGame("bindings/examples/data");
    using var runner = SessionRunner.Join(Transport.EnetConnect("127.0.0.1", Port()), game);
    for (; runner.Session.State != SessionState.Ended; Thread.Sleep(4))
    {
        runner.Update();
    }
    World world = runner.Session.ConfirmedWorld;
    Console.WriteLine($"{world.ReadSingleton<Yard.Score>().Bumps} bumps, hash {world.Hash():x16}");
    return runner.Session.EndReason == EndReason.Finished ? 0 : 1;
}
