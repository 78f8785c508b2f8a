using System;
using System.IO;
using System.Runtime.CompilerServices;
using Retick;

namespace Tests
{
    internal static class Checks
    {
        public static readonly TimeSpan Frame = TimeSpan.FromSeconds(1.0 / 60);
        public static readonly NetworkConditions BadLine =
            new() { Latency = TimeSpan.FromMilliseconds(50), Loss = 0.1 };

        public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string text = "")
        {
            if (!holds) { throw new InvalidDataException($"expected {text}"); }
        }

        public static Exception Throws(string words, Action action)
        {
            try
            {
                action();
            }
            catch (Exception exception) when (exception.Message.Contains(words, StringComparison.Ordinal))
            {
                return exception;
            }
            throw new InvalidDataException($"expected an exception with: {words}");
        }

        public static void Advance(Game game, World world, int ticks)
        {
            using var inputs = new Inputs(game, 1);
            for (; ticks > 0; --ticks, inputs.NextTick()) { game.Advance(world, inputs); }
        }
    }

    /// <summary>A game whose step is a lambda.</summary>
    internal sealed class Rules : Game<Coins.Input>
    {
        public Rules(Schema schema, params Asset[] assets) : base(schema) =>
            Array.ForEach(assets, each => AddAsset(each));

        public Action<World, Step<Coins.Input>> Play { get; set; } = (_, _) => { };

        protected override void Step(World world, Step<Coins.Input> step) => Play(world, step);
    }
}

#if !NET
namespace System.Runtime.CompilerServices
{
    internal static class IsExternalInit { }

    [AttributeUsage(AttributeTargets.Parameter)]
    internal sealed class CallerArgumentExpressionAttribute(string name) : Attribute
    {
        public string ParameterName => name;
    }
}
#endif
