#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Rules for opening the saves of earlier builds. One that does not match a save does nothing.</summary>
    public sealed unsafe class LoadOptions
    {
        private static readonly Converter ConvertDelegate = OnConvert;

        private readonly List<(string Path, IntPtr From, IntPtr To, Action<IntPtr, IntPtr> Convert)> conversions =
            new();

        internal delegate int Loader(Native.LoadOptions* options);
        private delegate int Converter(IntPtr user, IntPtr from, IntPtr to);

        /// <summary>From a path to its new name, such as "Health.Hp" to "Points".</summary>
        public Dictionary<string, string> Renames { get; } = new();

        /// <summary>Otherwise saved data that has no place in the world is an error.</summary>
        public bool DropUnmatched { get; set; }

        /// <summary>Covers a change of type at a path as it is in the save. An old struct may have any name.</summary>
        public LoadOptions Convert<TOld, TNew>(string path, Func<TOld, TNew> convert)
            where TOld : unmanaged where TNew : unmanaged
        {
            conversions.Add(
                (path, TypeOf<TOld>.Handle, TypeOf<TNew>.Handle, (from, to) => *(TNew*)to = convert(*(TOld*)from)));
            return this;
        }

        internal LoadReport Apply(Loader load)
        {
            using Arguments arguments = new();
            Conversion[] rules = conversions.Select(rule => new Conversion
            {
                Path = arguments.Text(Saved(rule.Path)),
                From = rule.From,
                To = rule.To,
                User = User(rule.Convert),
                Convert = Pointer(ConvertDelegate),
            }).ToArray();
            try
            {
                Native.LoadOptions given = new()
                {
                    Size = (nuint)sizeof(Native.LoadOptions),
                    Renames = arguments.All(Renames.SelectMany(Saved).Select(arguments.Text)),
                    RenameCount = (nuint)Renames.Count,
                    DropUnmatched = Flag(DropUnmatched),
                    Conversions = arguments.All(rules),
                    ConversionCount = (nuint)rules.Length,
                };
                Check(load(&given));
                return new LoadReport();
            }
            finally
            {
                Array.ForEach(rules, rule => FreeUser(rule.User));
                GC.KeepAlive(this);
            }
        }

        /// <summary>Hero.MaxSpeed is Hero.max_speed in a save.</summary>
        private static string Saved(string path) =>
            Regex.Replace(path, @"\.[A-Z]\w*", field => Signatures.SnakeCase(field.Value));

        private static string[] Saved(KeyValuePair<string, string> rename) => new[]
        {
            Saved(rename.Key),
            rename.Key.Contains('.', StringComparison.Ordinal) ? Saved("." + rename.Value)[1..] : rename.Value,
        };

        [MonoPInvokeCallback(typeof(Converter))]
        private static int OnConvert(IntPtr user, IntPtr from, IntPtr to)
        {
            try
            {
                Owner<Action<IntPtr, IntPtr>>(user)(from, to);
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }
    }

    /// <summary>How a loaded world differs from the saved one.</summary>
    public sealed class LoadReport
    {
        internal LoadReport() { }

        /// <summary>The fields and singletons that took their defaults.</summary>
        public IReadOnlyList<string> Added { get; } = Read(LoadChange.Added);
        public IReadOnlyList<string> Dropped { get; } = Read(LoadChange.Dropped);

        /// <summary>The components, groups and pool layouts that differ.</summary>
        public IReadOnlyList<string> Changed { get; } = Read(LoadChange.Changed);

        /// <summary>Whether the world will simulate exactly as the saved one would.</summary>
        public bool IsExact => Added.Count + Dropped.Count + Changed.Count == 0;

        private static unsafe List<string> Read(LoadChange change)
        {
            List<string> names = new();
            for (IntPtr name; Check(retick_load_report(change, (nuint)names.Count, &name));)
            {
                names.Add(Text(name)!);
            }
            return names;
        }
    }
}
