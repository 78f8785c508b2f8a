#nullable enable
using System;
using System.Collections.Generic;
using static Retick.Boundary;

namespace Retick
{
    /// <summary>What a world holds. Components that a filter names need not be added.</summary>
    public sealed class Schema
    {
        private readonly List<IntPtr> components = new(), singletons = new(), filters = new();

        public int MaxEntities { get; set; } = 65_536;
        public long MaxListBytes { get; set; } = 32 << 20;

        /// <summary>By default pools are by entity. In C++ the default is packed.</summary>
        public bool PackedPools { get; set; }
        public bool Hierarchy { get; set; }
        public bool StableIds { get; set; }

        public Schema Component<T>() where T : unmanaged => Add(components, TypeOf<T>.Handle);

        /// <summary>It starts as zeros.</summary>
        public Schema Singleton<T>() where T : unmanaged => Add(singletons, TypeOf<T>.Handle);

        public Schema Filter(Filter filter) => Add(filters, filter.Handle);

        internal unsafe IntPtr MakeWorld()
        {
            fixed (IntPtr* c = components.ToArray(), s = singletons.ToArray(), f = filters.ToArray())
            {
                Native.WorldOptions options = new()
                {
                    Size = (nuint)sizeof(Native.WorldOptions),
                    Components = Bytes(c, components.Count),
                    Singletons = Bytes(s, singletons.Count),
                    Filters = Bytes(f, filters.Count),
                    MaxListBytes = (ulong)MaxListBytes,
                    MaxEntities = (uint)MaxEntities,
                    PackedPools = Flag(PackedPools),
                    Hierarchy = Flag(Hierarchy),
                    StableIds = Flag(StableIds),
                };
                IntPtr world;
                Check(Native.retick_world_new(&options, &world));
                return world;
            }
        }

        private Schema Add(List<IntPtr> list, IntPtr item)
        {
            list.Add(item);
            return this;
        }
    }
}
