using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Coins;
using Retick;
using static Tests.Checks;

namespace Tests;

/// <summary>Objects that are freed early, late or on another thread.</summary>
internal static class LifetimeCases
{
    internal static Session? Forgotten;

    public static void AReferenceMayOutliveItsWorld()
    {
        var world = new World(new Schema { MaxEntities = 1_000_000 }.Component<Position>());
        Entity entity = world.Create();
        world.Set(entity, new Position { At = new(5, 6) });
        ref Position position = ref world.Edit<Position>(entity);
        world.Dispose();
        using var next = new World(new Schema { MaxEntities = 1_000_000 }.Component<Position>());
        next.Set<Position>(next.Create());
        position.At.X += 1;
        Expect(position.At.X == 6 && next.Read<Position>(entity).At.X == 0);
    }

    public static void ASecondThreadGetsAnErrorOrItsTurn()
    {
        using var world = new World(new Schema().Filter(CoinsGame.Coins));
        Entity coin = world.Create();
        world.Set<Position>(coin);
        world.Set<Coin>(coin);
        world.Each(CoinsGame.Coins, _ => OnThreads(1, () => Throws("in use on another thread", () => world.Create())));

        int made = 0;
        OnThreads(2, () =>
        {
            for (int i = 0; i < 5000; ++i)
            {
                try
                {
                    world.Create();
                    Interlocked.Increment(ref made);
                }
                catch (RetickException refusal) when (refusal.Code == ErrorCode.Misuse) { }
            }
        });
        Expect(made > 0 && world.Count() == made + 1);
    }

    public static void ATransportThatNothingHoldsGivesUpItsPort()
    {
        ushort port = 0;
        OnThreads(1, () => port = ListenAndForget()); // since Mono takes whatever was on a stack for a reference
        GC.Collect();
        GC.WaitForPendingFinalizers();
        using Transport again = Transport.EnetListen("127.0.0.1", port);
        Expect(again.Port == port);
    }

#if !NET
    public static void AnEditorsReloadGivesUpThePort()
    {
        ushort port;
        using (Transport probe = Transport.EnetListen("127.0.0.1", 0)) { port = probe.Port; }
        AppDomain scripts = AppDomain.CreateDomain("scripts");
        scripts.ExecuteAssembly(Assembly.GetExecutingAssembly().Location, new[] { "listen", $"{port}" });
        Throws($"{port}", () => Transport.EnetListen("127.0.0.1", port));
        AppDomain.Unload(scripts);
        using Transport again = Transport.EnetListen("127.0.0.1", port);
        Expect(again.Port == port);
    }
#endif

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ushort ListenAndForget()
    {
        Transport transport = Transport.EnetListen("127.0.0.1", 0);
        Session.Host(transport, new CoinsGame()).Update(TimeSpan.Zero);
        return transport.Port;
    }

    private static void OnThreads(int count, ThreadStart work)
    {
        Thread[] threads = Enumerable.Range(0, count).Select(_ => new Thread(work)).ToArray();
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
    }
}
