#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>It never changes: each method gives a new filter with one more term.</summary>
    public sealed unsafe class Filter
    {
        private readonly (TypeEntry Type, Use Use)[] terms;
        private readonly bool isGroup;
        private readonly ConditionalWeakTable<ComponentNames, object> handles = new();

        public Filter() : this(Array.Empty<(TypeEntry, Use)>(), isGroup: false) { }

        private Filter((TypeEntry, Use)[] terms, bool isGroup) => (this.terms, this.isGroup) = (terms, isGroup);

        internal IEnumerable<TypeEntry> Types => terms.Select(term => term.Type);

        public Filter Read<T>() where T : unmanaged => Add(TypeOf<T>.Entry, Use.Read);
        public Filter Write<T>() where T : unmanaged => Add(TypeOf<T>.Entry, Use.Write);
        public Filter With<T>() where T : unmanaged => Add(TypeOf<T>.Entry, Use.With);
        public Filter Without<T>() where T : unmanaged => Add(TypeOf<T>.Entry, Use.Without);

        /// <summary>Keeps the pools that are read or written in one order.</summary>
        public Filter AsGroup() => new(terms, isGroup: true);

        internal IntPtr In(ComponentNames names) =>
            (IntPtr)(handles.TryGetValue(names, out object? known) ? known : handles.GetValue(names, Describe));

        /// <summary>The place of a type's values in a run.</summary>
        internal int PlaceOf<T>(out bool isWritten) where T : unmanaged
        {
            int place = 0;
            foreach ((TypeEntry type, Use use) in terms)
            {
                isWritten = use == Use.Write;
                if (type == TypeOf<T>.Entry && use <= Use.Write)
                {
                    return place;
                }
                place += use <= Use.Write ? 1 : 0;
            }
            throw Misuse($"this filter neither reads nor writes {typeof(T).Name}");
        }

        private Filter Add(TypeEntry type, Use use) => new(terms.Append((type, use)).ToArray(), isGroup);

        private object Describe(ComponentNames names)
        {
            IntPtr described;
            fixed (Term* first = terms.Select(term =>
                new Term { Type = names.Of(term.Type), Use = term.Use }).ToArray())
            {
                Check(retick_filter_describe(first, (nuint)terms.Length, Flag(isGroup), &described));
            }
            return described;
        }
    }
}
