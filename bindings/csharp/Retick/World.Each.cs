#nullable enable
using System;
using System.Runtime.InteropServices;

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
                Members members = new(this, run);
                foreach (int i in run.Offsets)
                {
                    if (members.Next(run, i) is var entity && entity != default)
                    {
                        visit(entity);
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1>(Filter filter, Visit<T1> visit) where T1 : unmanaged
        {
            foreach (Run run in Runs(filter))
            {
                Members members = new(this, run);
                Column<T1> first = new(this, filter, run);
                foreach (int i in run.Offsets)
                {
                    if (members.Next(run, i) is var entity && entity != default)
                    {
                        try
                        {
                            visit(entity, ref first.At(i));
                        }
                        finally
                        {
                            RequireNoneUndone(first.Settle(i, entity));
                        }
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2>(Filter filter, Visit<T1, T2> visit)
            where T1 : unmanaged where T2 : unmanaged
        {
            foreach (Run run in Runs(filter))
            {
                Members members = new(this, run);
                Column<T1> first = new(this, filter, run);
                Column<T2> second = new(this, filter, run);
                foreach (int i in run.Offsets)
                {
                    if (members.Next(run, i) is var entity && entity != default)
                    {
                        try
                        {
                            visit(entity, ref first.At(i), ref second.At(i));
                        }
                        finally
                        {
                            RequireNoneUndone(first.Settle(i, entity) | second.Settle(i, entity));
                        }
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2, T3>(Filter filter, Visit<T1, T2, T3> visit)
            where T1 : unmanaged where T2 : unmanaged where T3 : unmanaged
        {
            foreach (Run run in Runs(filter))
            {
                Members members = new(this, run);
                Column<T1> first = new(this, filter, run);
                Column<T2> second = new(this, filter, run);
                Column<T3> third = new(this, filter, run);
                foreach (int i in run.Offsets)
                {
                    if (members.Next(run, i) is var entity && entity != default)
                    {
                        try
                        {
                            visit(entity, ref first.At(i), ref second.At(i), ref third.At(i));
                        }
                        finally
                        {
                            RequireNoneUndone(first.Settle(i, entity) | second.Settle(i, entity) | third.Settle(i,
                                entity));
                        }
                    }
                }
            }
        }

        /// <inheritdoc cref="Each(Filter, Action{Entity})"/>
        public void Each<T1, T2, T3, T4>(Filter filter, Visit<T1, T2, T3, T4> visit)
            where T1 : unmanaged where T2 : unmanaged where T3 : unmanaged where T4 : unmanaged
        {
            foreach (Run run in Runs(filter))
            {
                Members members = new(this, run);
                Column<T1> first = new(this, filter, run);
                Column<T2> second = new(this, filter, run);
                Column<T3> third = new(this, filter, run);
                Column<T4> fourth = new(this, filter, run);
                foreach (int i in run.Offsets)
                {
                    if (members.Next(run, i) is var entity && entity != default)
                    {
                        try
                        {
                            visit(entity, ref first.At(i), ref second.At(i), ref third.At(i), ref fourth.At(i));
                        }
                        finally
                        {
                            RequireNoneUndone(first.Settle(i, entity) | second.Settle(i, entity) | third.Settle(i,
                                entity) | fourth.Settle(i, entity));
                        }
                    }
                }
            }
        }

        private static void RequireNoneUndone(bool wasUndone)
        {
            if (wasUndone)
            {
                throw Boundary.Misuse("a loop changed a value, but this world may only be read");
            }
        }

        /// <summary>It asks the library about each member only once the body has changed the world.</summary>
        private ref struct Members
        {
            private readonly World world;
            private readonly long writes;
            private Entity* next;

            public Members(World world, in Run run)
            {
                (this.world, writes) = (world, world.Writes);
                next = run.Entities();
            }

            public Entity Next(in Run run, int offset) => world.Writes == writes ? *next++ : run.EntityAt(offset);
        }

        /// <summary>C# cannot stop a write through a ref, so this looks for one afterwards.</summary>
        private ref struct Column<T> where T : unmanaged
        {
            private readonly T* values;
            private readonly World? watcher; // Null if the loop marks these values as changed.
            private T before;

            public Column(World world, Filter filter, in Run run)
            {
                values = run.At<T>(filter.PlaceOf<T>(out bool isWritten));
                (watcher, before) = (isWritten && !world.IsReadOnly ? null : world, default);
            }

            public ref T At(int offset)
            {
                if (watcher != null)
                {
                    before = values[offset];
                }
                return ref values[offset];
            }

            /// <summary>Returns whether it had to undo a change.</summary>
            public bool Settle(int offset, Entity entity) =>
                watcher != null && HasChanged(offset) && Undo(watcher, offset, entity);

            private bool HasChanged(int offset) =>
                !MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref before,
                    1)).SequenceEqual(new Span<byte>(values + offset, sizeof(T)));

            private readonly bool Undo(World world, int offset, Entity entity)
            {
                if (world.IsReadOnly)
                {
                    values[offset] = before;
                }
                else if (world.Has<T>(entity))
                {
                    world.Edit<T>(entity); // which marks it as changed, so that it can stay
                }
                return world.IsReadOnly;
            }
        }
    }
}
