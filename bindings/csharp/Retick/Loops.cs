#nullable enable
using System;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>It never changes: each method gives a new filter with one more term.</summary>
    public sealed unsafe class Filter
    {
        private enum Use { Read, Write, With, Without }

        private readonly Term[] terms;
        private readonly bool isGroup;

        public Filter() : this(Array.Empty<Term>(), isGroup: false) { }

        private Filter(Term[] terms, bool isGroup)
        {
            (this.terms, this.isGroup) = (terms, isGroup);
            IntPtr described;
            fixed (Term* first = terms)
            {
                Check(retick_filter_describe(first, (nuint)terms.Length, Flag(isGroup), &described));
            }
            Handle = described;
        }

        internal IntPtr Handle { get; }

        public Filter Read<T>() where T : unmanaged => Add(TypeOf<T>.Handle, Use.Read);
        public Filter Write<T>() where T : unmanaged => Add(TypeOf<T>.Handle, Use.Write);
        public Filter With<T>() where T : unmanaged => Add(TypeOf<T>.Handle, Use.With);
        public Filter Without<T>() where T : unmanaged => Add(TypeOf<T>.Handle, Use.Without);

        /// <summary>Keeps the pools that are read or written in one order.</summary>
        public Filter AsGroup() => new(terms, isGroup: true);

        /// <summary>The place of a type's values in a run, or -1.</summary>
        internal int Find(IntPtr type, bool toWrite)
        {
            int place = 0;
            foreach (Term term in terms)
            {
                if (term.Type == type)
                {
                    return term.Use == (int)Use.Write || (term.Use == (int)Use.Read && !toWrite) ? place : -1;
                }
                place += term.Use <= (int)Use.Write ? 1 : 0;
            }
            return -1;
        }

        private Filter Add(IntPtr type, Use use)
        {
            Term[] longer = terms;
            Array.Resize(ref longer, terms.Length + 1);
            longer[^1] = new Term { Type = type, Use = (int)use };
            return new Filter(longer, isGroup);
        }
    }

    /// <summary>Some of a filter's members. Each has its values at one of the offsets.</summary>
    public readonly unsafe ref struct Run
    {
        private readonly Native.Run* run;
        private readonly ulong loop;
        private readonly Filter filter;
        private readonly bool isWritable;

        internal Run(Native.Run* run, ulong loop, Filter filter, bool isWritable)
        {
            this.run = run;
            (this.loop, this.filter, this.isWritable) = (loop, filter, isWritable);
        }

        public ReadOnlySpan<ushort> Offsets => new(run->Offsets, run->Count);

        public ReadOnlySpan<T> Read<T>() where T : unmanaged => Values<T>(toWrite: false);

        public Span<T> Write<T>() where T : unmanaged =>
            isWritable ? Values<T>(toWrite: true) : throw Misuse("this world may only be read");

        /// <summary>The null handle if it has left the filter since the run began.</summary>
        public Entity EntityAt(int offset)
        {
            Entity entity = default;
            Check(retick_loop_entity(loop, (uint)offset, &entity));
            return entity;
        }

        private Span<T> Values<T>(bool toWrite) where T : unmanaged
        {
            int place = filter.Find(TypeOf<T>.Handle, toWrite);
            return place >= 0
                ? new Span<T>((void*)(&run->V0)[place], run->Extent)
                : throw Misuse($"this filter does not {(toWrite ? "write" : "read")} {typeof(T).Name}");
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

        public readonly Run Current => new(run, loop, filter, !world.IsReadOnly);

        public readonly Runs GetEnumerator()
        {
            ulong begun;
            Check(world.IsReadOnly
                ? retick_loop_begin_reading(world.Handle, filter.Handle, &begun)
                : retick_loop_begin(world.Handle, filter.Handle, &begun));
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
