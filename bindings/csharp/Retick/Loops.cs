#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>
    /// Some of a filter's members. Each has its values at one of the offsets, and other places
    /// of a span are not to be touched. A member stays among them even if it is destroyed meanwhile.
    /// </summary>
    public readonly unsafe ref struct Run
    {
        private readonly Native.Run* run;
        private readonly ulong loop;
        private readonly Filter filter;
        private readonly World world;

        internal Run(Native.Run* run, ulong loop, Filter filter, World world)
        {
            this.run = run;
            (this.loop, this.filter, this.world) = (loop, filter, world);
        }

        public ReadOnlySpan<ushort> Offsets => new(run->Offsets, (int)run->Count);

        public ReadOnlySpan<T> Read<T>() where T : unmanaged => Values<T>(toWrite: false);

        public Span<T> Write<T>() where T : unmanaged => Values<T>(toWrite: true);

        /// <summary>The null handle if it has left the filter since the run began.</summary>
        public Entity EntityAt(int offset)
        {
            Entity entity = default;
            Check(retick_loop_entity(loop, (uint)offset, &entity));
            return entity;
        }

        /// <summary>One for each of the offsets, as they are now.</summary>
        internal Entity* Entities()
        {
            Entity* first;
            Check(retick_loop_entities(loop, &first));
            return first;
        }

        internal T* At<T>(int place) where T : unmanaged => (T*)(&run->Values0)[place];

        private Span<T> Values<T>(bool toWrite) where T : unmanaged
        {
            int place = filter.PlaceOf<T>(out bool isWritten);
            return !toWrite || (isWritten && !world.IsReadOnly)
                ? new(At<T>(place), (int)run->Extent)
                : throw Misuse(isWritten
                    ? "this world may only be read"
                    : $"this filter does not write {typeof(T).Name}");
        }
    }

    /// <summary>For foreach, which also ends the loop if it is left early.</summary>
    public unsafe ref struct Runs
    {
        private readonly World world;
        private readonly Filter filter;
        private ulong loop;
        private Native.Run* run;

        internal Runs(World world, Filter filter) : this() => (this.world, this.filter) = (world, filter);

        public readonly Run Current => new(run, loop, filter, world);

        public readonly Runs GetEnumerator()
        {
            ulong begun;
            Check(world.IsReadOnly
                ? retick_loop_begin_reading(world.Handle, filter.In(world.Names), &begun)
                : retick_loop_begin(world.Handle, filter.In(world.Names), &begun));
            return new Runs(world, filter) { loop = begun };
        }

        public bool MoveNext()
        {
            Native.Run* next = null;
            bool isThere = Check(retick_loop_next(loop, &next));
            run = next;
            return isThere;
        }

        public readonly void Dispose() => Check(retick_loop_end(loop));
    }
}
