#nullable enable
using System;

namespace Retick
{
    public delegate void Visit<T1>(Entity entity, ref T1 first);
    public delegate void Visit<T1, T2>(Entity entity, ref T1 first, ref T2 second);
    public delegate void Visit<T1, T2, T3>(Entity entity, ref T1 first, ref T2 second, ref T3 third);
    public delegate void Visit<T1, T2, T3, T4>(Entity entity, ref T1 first, ref T2 second, ref T3 third, ref T4 fourth);

    public sealed unsafe partial class World
    {
        /// <summary>
        /// Visits each member of a filter, but none that has left it meanwhile, with any of the values that the filter
        /// reads or writes. A change to a world that may only be read is undone, and throws.
        /// </summary>
        public void Each(Filter filter, Action<Entity> visit)
        {
            foreach (Run run in Runs(filter))
            {
                foreach (int i in run.Offsets)
                {
                    if (run.EntityAt(i) is var entity && entity != default)
                    {
                        visit(entity);
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1>(Filter filter, Visit<T1> visit) where T1 : unmanaged
        {
            Column<T1> first = new(this, filter);
            foreach (Run run in Runs(filter))
            {
                foreach (int i in run.Offsets)
                {
                    if (run.EntityAt(i) is var entity && entity != default)
                    {
                        using Lent<T1> a = first.Lend(run, i, entity);
                        visit(entity, ref a.Value);
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2>(Filter filter, Visit<T1, T2> visit)
            where T1 : unmanaged where T2 : unmanaged
        {
            Column<T1> first = new(this, filter);
            Column<T2> second = new(this, filter);
            foreach (Run run in Runs(filter))
            {
                foreach (int i in run.Offsets)
                {
                    if (run.EntityAt(i) is var entity && entity != default)
                    {
                        using Lent<T1> a = first.Lend(run, i, entity);
                        using Lent<T2> b = second.Lend(run, i, entity);
                        visit(entity, ref a.Value, ref b.Value);
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2, T3>(Filter filter, Visit<T1, T2, T3> visit)
            where T1 : unmanaged where T2 : unmanaged where T3 : unmanaged
        {
            Column<T1> first = new(this, filter);
            Column<T2> second = new(this, filter);
            Column<T3> third = new(this, filter);
            foreach (Run run in Runs(filter))
            {
                foreach (int i in run.Offsets)
                {
                    if (run.EntityAt(i) is var entity && entity != default)
                    {
                        using Lent<T1> a = first.Lend(run, i, entity);
                        using Lent<T2> b = second.Lend(run, i, entity);
                        using Lent<T3> c = third.Lend(run, i, entity);
                        visit(entity, ref a.Value, ref b.Value, ref c.Value);
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2, T3, T4>(Filter filter, Visit<T1, T2, T3, T4> visit)
            where T1 : unmanaged where T2 : unmanaged where T3 : unmanaged where T4 : unmanaged
        {
            Column<T1> first = new(this, filter);
            Column<T2> second = new(this, filter);
            Column<T3> third = new(this, filter);
            Column<T4> fourth = new(this, filter);
            foreach (Run run in Runs(filter))
            {
                foreach (int i in run.Offsets)
                {
                    if (run.EntityAt(i) is var entity && entity != default)
                    {
                        using Lent<T1> a = first.Lend(run, i, entity);
                        using Lent<T2> b = second.Lend(run, i, entity);
                        using Lent<T3> c = third.Lend(run, i, entity);
                        using Lent<T4> d = fourth.Lend(run, i, entity);
                        visit(entity, ref a.Value, ref b.Value, ref c.Value, ref d.Value);
                    }
                }
            }
        }

        private readonly struct Column<T> where T : unmanaged
        {
            private readonly int place;
            private readonly World? watcher; // Null if the loop marks these values as changed.

            public Column(World world, Filter filter)
            {
                place = filter.PlaceOf<T>(out bool isWritten);
                watcher = isWritten && !world.IsReadOnly ? null : world;
            }

            public Lent<T> Lend(Run run, int offset, Entity entity) => new(run.At<T>(place) + offset, watcher, entity);
        }

        /// <summary>C# cannot stop a write through a ref, so this looks for one afterwards.</summary>
        private readonly ref struct Lent<T> where T : unmanaged
        {
            private readonly T* value;
            private readonly T before;
            private readonly World? watcher;
            private readonly Entity entity;

            public Lent(T* value, World? watcher, Entity entity)
            {
                this.value = value;
                (before, this.watcher, this.entity) = (watcher != null ? *value : default, watcher, entity);
            }

            public ref T Value => ref *value;

            public void Dispose()
            {
                fixed (T* kept = &before)
                {
                    if (watcher == null || new Span<byte>(value, sizeof(T)).SequenceEqual(new Span<byte>(kept, sizeof(T))))
                    {
                        return;
                    }
                }
                if (watcher.IsReadOnly)
                {
                    *value = before;
                    throw Boundary.Misuse($"a loop changed a {typeof(T).Name}, but this world may only be read");
                }
                if (watcher.Has<T>(entity))
                {
                    watcher.Edit<T>(entity); // which marks it as changed
                }
            }
        }
    }
}
