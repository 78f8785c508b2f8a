#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>Where to draw an entity: between the last two ticks, plus what is left of the corrections.</summary>
    public readonly record struct EntityPlace(Entity Entity, float X, float Y, float Z);

    public sealed class EntityViewOptions
    {
        /// <summary>The name of a Vec2 or a Vec3 in the component. By default it is the first.</summary>
        public string? Field { get; set; }

        /// <summary>With zero, an object jumps to its corrected place.</summary>
        public TimeSpan CorrectionHalfLife { get; set; } = TimeSpan.FromMilliseconds(60);

        /// <summary>A longer move in one tick is a teleport, and is not smoothed.</summary>
        public float LongestMove { get; set; } = float.PositiveInfinity;
    }

    /// <summary>What does not depend on a view's types.</summary>
    public abstract unsafe class EntityView : IDisposable
    {
        private readonly Filter filter;
        private readonly TypeEntry place;
        private readonly EntityViewOptions options;
        private Tracker? tracker;

        private protected EntityView(Filter filter, TypeEntry place, EntityViewOptions? options) =>
            (this.filter, this.place, this.options) = (filter, place, options ?? new());

        /// <summary>After each update of a session that has TrackEntities.</summary>
        public void Update(Session session, TimeSpan elapsed)
        {
            if (session.HasWorld)
            {
                ViewFrame frame;
                Check(retick_view_update(TrackerFor(session.World), session.Handle, (float)elapsed.TotalSeconds,
                    &frame));
                Show(session.World, frame);
            }
        }

        /// <summary>The same for two worlds that are a tick apart, such as those of an InstantReplay.</summary>
        public void Update(World previous, World current, double blend)
        {
            ViewFrame frame;
            Check(retick_view_follow(TrackerFor(current), previous.Handle, current.Handle, (float)blend, &frame));
            Show(current, frame);
        }

        /// <summary>Removes all its objects.</summary>
        public void Dispose()
        {
            RemoveAll();
            tracker?.Dispose();
            GC.SuppressFinalize(this);
        }

        private protected abstract void Show(World world, in ViewFrame frame);
        private protected abstract void RemoveAll();

        private HandleRef TrackerFor(World world) => (tracker ??= new Tracker(this, world.Names)).Handle;

        private sealed class Tracker : NativeObject
        {
            public Tracker(EntityView view, ComponentNames names)
            {
                using Arguments arguments = new();
                TimeSpan halfLife = view.options.CorrectionHalfLife;
                ViewOptions given = new()
                {
                    Size = (nuint)sizeof(ViewOptions),
                    Field = arguments.Text(view.options.Field is { } field ? Signatures.SnakeCase(field) : null),
                    CorrectionHalfLife = halfLife > TimeSpan.Zero ? (float)halfLife.TotalSeconds : -1,
                    LongestMove = view.options.LongestMove,
                };
                IntPtr made;
                Adopt(retick_view_new(view.filter.In(names), names.Of(view.place), &given, &made), &made);
            }

            private protected override int Free(HandleRef owned) => retick_view_free(owned);
        }
    }

    /// <summary>
    /// Keeps one of the engine's objects for each member of a filter, which must have a TPlace. An object stays with its
    /// entity through rollbacks, even if the handle changes.
    /// </summary>
    public sealed unsafe class EntityView<TPlace, TObject> : EntityView where TPlace : unmanaged
    {
        private readonly Dictionary<uint, TObject> objects = new();
        private readonly Func<World, Entity, TObject> create;
        private readonly Action<TObject, EntityPlace> move;
        private readonly Action<TObject> remove;

        public EntityView(Filter filter, Func<World, Entity, TObject> create, Action<TObject, EntityPlace> move,
            Action<TObject> remove, EntityViewOptions? options = null) : base(filter, TypeOf<TPlace>.Entry, options) =>
            (this.create, this.move, this.remove) = (create, move, remove);

        private protected override void Show(World world, in ViewFrame frame)
        {
            for (nuint i = 0; i < frame.RemovedCount; ++i)
            {
                if (objects.Remove(frame.Removed[i], out TObject? gone))
                {
                    remove(gone);
                }
            }
            for (nuint i = 0; i < frame.MemberCount; ++i)
            {
                ViewMember member = frame.Members[i];
                if (!objects.TryGetValue(member.Id, out TObject? shown))
                {
                    objects.Add(member.Id, shown = create(world, member.Entity));
                }
                move(shown, new EntityPlace(member.Entity, member.X, member.Y, member.Z));
            }
        }

        private protected override void RemoveAll()
        {
            foreach (TObject shown in objects.Values)
            {
                remove(shown);
            }
            objects.Clear();
        }
    }
}
