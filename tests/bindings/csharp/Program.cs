// Runs each public method of Cases, or with an argument the benchmark. It needs no package.
using System;
using System.Reflection;

if (args.Length != 0)
{
    Bench.Loop.Print(moving: 4);
    Bench.Loop.Print(moving: 3);
    return;
}
foreach (MethodInfo test in typeof(Tests.Cases).GetMethods(BindingFlags.Public | BindingFlags.Static))
{
    test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null);
    Console.WriteLine($"passed: {test.Name}");
}
