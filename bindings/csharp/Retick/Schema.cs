#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Retick.Boundary;

namespace Retick
{
    /// <summary>What a world holds. Components that a filter names need not be added.</summary>
    public sealed class Schema
    {
        private readonly List<TypeEntry> components = new(), singletons = new();
        private readonly List<Filter> filters = new();

        public int MaxEntities { get; set; } = 65_536;
        public long MaxListBytes { get; set; } = 32 << 20;

        /// <summary>By default pools are by entity.</summary>
        public bool PackedPools { get; set; }
        public bool Hierarchy { get; set; }
        public bool StableIds { get; set; }

        /// <summary>Adds Transform, Collider, Body and the other components of Retick.Motion.Physics.</summary>
        public bool Physics { get; set; }

        /// <summary>Adds Agent, for Retick.Motion.Navigation.</summary>
        public bool Navigation { get; set; }

        public Schema Component<T>() where T : unmanaged => Add(components, TypeOf<T>.Entry);

        /// <summary>It starts as <c>new T()</c>.</summary>
        public Schema Singleton<T>() where T : unmanaged => Add(singletons, TypeOf<T>.Entry);

        public Schema Filter(Filter filter) => Add(filters, filter);

        internal ComponentNames Name() =>
            new(components.Concat(singletons).Concat(filters.SelectMany(filter => filter.Types)));

        internal unsafe int MakeWorld(ComponentNames names, IntPtr* world)
        {
            using Arguments arguments = new();
            Native.WorldOptions options = new()
            {
                Size = (nuint)sizeof(Native.WorldOptions),
                Components = arguments.All(components.Select(names.Of)),
                ComponentCount = (nuint)components.Count,
                Singletons = arguments.All(singletons.Select(names.Of)),
                SingletonCount = (nuint)singletons.Count,
                Filters = arguments.All(filters.Select(filter => filter.In(names))),
                FilterCount = (nuint)filters.Count,
                MaxListBytes = (ulong)MaxListBytes,
                MaxEntities = (uint)MaxEntities,
                PackedPools = Flag(PackedPools),
                Hierarchy = Flag(Hierarchy),
                StableIds = Flag(StableIds),
                Physics = Flag(Physics),
                Navigation = Flag(Navigation),
            };
            return Native.retick_world_new(&options, world);
        }

        private Schema Add<T>(List<T> list, T item)
        {
            list.Add(item);
            return this;
        }
    }

    /// <summary>In a schema each struct has its short name, unless another has the same.</summary>
    internal sealed class ComponentNames
    {
        private readonly IntPtr[] handles;

        public ComponentNames(IEnumerable<TypeEntry> types)
        {
            TypeEntry[] all = types.Distinct().ToArray();
            handles = new IntPtr[all.Select(type => type.Id + 1).DefaultIfEmpty().Max()];
            foreach (var namesakes in all.Where(type => !type.HasOwnSignature).GroupBy(type => type.Type.Name))
            {
                foreach (TypeEntry type in namesakes)
                {
                    handles[type.Id] = namesakes.Count() == 1 ? type.Handle : type.QualifiedHandle;
                }
            }
        }

        public IntPtr Of(TypeEntry type) =>
            type.Id < handles.Length && handles[type.Id] != IntPtr.Zero ? handles[type.Id]
            : type.HasOwnSignature ? type.Handle
            : throw Misuse($"{type.FullName} is not in this world's Schema. Add it with Component or Singleton");
    }
}
