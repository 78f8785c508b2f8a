#nullable enable
using System;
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
        private readonly bool isOwned;

        public World(Schema schema) : base(schema.MakeWorld()) => isOwned = true;

        private World(IntPtr handle) : base(handle) => isOwned = true;

        /// <summary>One that the library lends. It has a handle only for as long as that lasts.</summary>
        internal World(bool isReadOnly) : base(IntPtr.Zero) => IsReadOnly = isReadOnly;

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

        internal IntPtr Writable => !IsReadOnly ? Handle : throw Misuse("this world may only be read");

        public World Clone()
        {
            IntPtr clone;
            Check(retick_world_clone(Handle, &clone));
            return new World(clone);
        }

        public void Assign(World source) => Check(retick_world_assign(Writable, source.Handle));

        /// <summary>The members of a filter, or with none all entities.</summary>
        public int Count(Filter? filter = null)
        {
            uint count;
            Check(retick_world_count(Handle, filter?.Handle ?? IntPtr.Zero, &count));
            return (int)count;
        }

        public Runs Runs(Filter filter) => new(this, filter);

        public Entity Create()
        {
            Entity entity;
            Check(retick_create(Writable, &entity));
            return entity;
        }

        public void Destroy(Entity entity) => Check(retick_destroy(Writable, entity));

        public bool IsAlive(Entity entity) => Check(retick_has(Handle, entity, IntPtr.Zero));

        public bool Has<T>(Entity entity) where T : unmanaged => Check(retick_has(Handle, entity, TypeOf<T>.Handle));

        /// <summary>Adds or overwrites. The value's lists must be empty.</summary>
        public void Set<T>(Entity entity, T value = default) where T : unmanaged =>
            Check(retick_set(Writable, entity, TypeOf<T>.Handle, &value, TypeOf<T>.Size));

        public bool Remove<T>(Entity entity) where T : unmanaged =>
            Check(retick_remove(Writable, entity, TypeOf<T>.Handle));

        public ref readonly T Read<T>(Entity entity) where T : unmanaged
        {
            void* value;
            Require<T>(entity, retick_read(Handle, entity, TypeOf<T>.Handle, &value));
            return ref *(T*)value;
        }

        public ref T Edit<T>(Entity entity) where T : unmanaged
        {
            void* value;
            Require<T>(entity, retick_edit(Writable, entity, TypeOf<T>.Handle, &value));
            return ref *(T*)value;
        }

        public ref readonly T ReadSingleton<T>() where T : unmanaged
        {
            void* value;
            Check(retick_read_singleton(Handle, TypeOf<T>.Handle, &value));
            return ref *(T*)value;
        }

        public ref T EditSingleton<T>() where T : unmanaged
        {
            void* value;
            Check(retick_edit_singleton(Writable, TypeOf<T>.Handle, &value));
            return ref *(T*)value;
        }

        private protected override void Free(IntPtr owned)
        {
            if (isOwned)
            {
                Freed(retick_world_free(owned));
            }
        }

        private static void Require<T>(Entity entity, int status)
        {
            if (!Check(status))
            {
                throw Misuse($"{entity} has no {typeof(T).Name}");
            }
        }
    }
}
