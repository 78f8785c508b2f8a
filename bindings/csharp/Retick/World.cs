#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>
    /// A reference or a span points into the world, and lasts until its next hash, copy or step. Outside a loop, a
    /// value in a packed pool or a group also moves when an entity, a component or a tag comes or goes.
    /// </summary>
    public sealed unsafe partial class World : NativeObject
    {
        public World(Schema schema)
        {
            IntPtr made;
            Adopt(schema.MakeWorld(Names = schema.Name(), &made), &made);
        }

        internal World(ComponentNames names, int status, IntPtr* made)
        {
            Names = names;
            Adopt(status, made);
        }

        /// <summary>One that the library lends. It keeps its lender from the collector.</summary>
        internal World(ComponentNames names, object lender, bool isReadOnly) : base(isLent: true) =>
            (Names, Lender, IsReadOnly) = (names, lender, isReadOnly);

        public bool IsReadOnly { get; }

        public long Tick
        {
            get
            {
                long tick;
                Check(retick_world_tick(Handle, &tick));
                return tick;
            }
            set => Check(retick_world_set_tick(Writable, value));
        }

        internal ComponentNames Names { get; set; }
        internal object? Lender { get; }

        /// <summary>It counts the calls that may have taken an entity out of a filter.</summary>
        internal long Writes { get; private set; }

        internal HandleRef Writable
        {
            get
            {
                ++Writes;
                return !IsReadOnly ? Handle : throw Misuse("this world may only be read");
            }
        }

        public World Clone()
        {
            IntPtr clone;
            return new World(Names, retick_world_clone(Handle, &clone), &clone);
        }

        public void Assign(World source) => Check(retick_world_assign(Writable, source.Handle));

        /// <summary>The members of a filter, or with none all entities.</summary>
        public int Count(Filter? filter = null)
        {
            uint count;
            Check(retick_world_count(Handle, filter?.In(Names) ?? IntPtr.Zero, &count));
            return (int)count;
        }

        /// <summary>For the hottest loops: it is faster than Each, and checks less.</summary>
        public Runs Runs(Filter filter) => new(this, filter);

        public Entity Create()
        {
            Entity entity;
            Check(retick_create(Writable, &entity));
            return entity;
        }

        /// <summary>Copies an entity with its lists and its subtree.</summary>
        public Entity Clone(Entity original)
        {
            Entity entity;
            Check(retick_clone(Writable, original, &entity));
            return entity;
        }

        public void Destroy(Entity entity) => Check(retick_destroy(Writable, entity));

        public bool IsAlive(Entity entity) => Check(retick_has(Handle, entity, IntPtr.Zero));

        public bool Has<T>(Entity entity) where T : unmanaged => Check(retick_has(Handle, entity, Component<T>()));

        /// <summary>Adds or overwrites. The value's lists must be empty, or be those that the entity has.</summary>
        public void Set<T>(Entity entity, T value) where T : unmanaged =>
            Check(retick_set(Writable, entity, Component<T>(), &value, TypeOf<T>.Size));

        /// <summary>The same for <c>new T()</c>, or a tag.</summary>
        public void Set<T>(Entity entity) where T : unmanaged =>
            Check(retick_set(Writable, entity, Component<T>(), null, 0));

        public bool Remove<T>(Entity entity) where T : unmanaged =>
            Check(retick_remove(Writable, entity, Component<T>()));

        public ref readonly T Read<T>(Entity entity) where T : unmanaged
        {
            void* value;
            Require<T>(entity, retick_read(Handle, entity, Component<T>(), &value));
            return ref *(T*)value;
        }

        public ref T Edit<T>(Entity entity) where T : unmanaged
        {
            void* value;
            Require<T>(entity, retick_edit(Writable, entity, Component<T>(), &value));
            return ref *(T*)value;
        }

        public ref readonly T ReadSingleton<T>() where T : unmanaged
        {
            void* value;
            Check(retick_read_singleton(Handle, Component<T>(), &value));
            return ref *(T*)value;
        }

        public ref T EditSingleton<T>() where T : unmanaged
        {
            void* value;
            Check(retick_edit_singleton(Writable, Component<T>(), &value));
            return ref *(T*)value;
        }

        internal IntPtr Component<T>() where T : unmanaged => Names.Of(TypeOf<T>.Entry);

        private protected override int Free(HandleRef owned) => retick_world_free(owned);

        private static void Require<T>(Entity entity, int status)
        {
            if (!Check(status))
            {
                throw Misuse($"{entity} has no {typeof(T).Name}");
            }
        }
    }
}
