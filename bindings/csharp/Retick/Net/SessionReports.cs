#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Retick.Boundary;

namespace Retick
{
    /// <summary>Its message can be read until the session's next update.</summary>
    public readonly struct Notice
    {
        private readonly Native.Notice notice;
        private readonly Session.Place place;

        internal Notice(Native.Notice notice, Session.Place place) => (this.notice, this.place) = (notice, place);

        public NoticeKind Kind => notice.Kind;
        public EndReason Reason => notice.Reason;

        /// <summary>Null if it is about none.</summary>
        public ulong? Peer => notice.Peer != ulong.MaxValue ? notice.Peer : null;
        public PlayerSet Players => new(notice.Players);
        public long Tick => notice.Tick;
        public string Message => Text(place.Notice!.Value.Message)!;
    }

    /// <summary>Its contents can be read until the session's next update.</summary>
    public readonly struct Message
    {
        private readonly Native.Message message;
        private readonly Session.Place place;

        internal Message(Native.Message message, Session.Place place) => (this.message, this.place) = (message, place);

        public ulong From => message.From;
        public bool IsPrivate => message.IsPrivate != 0;

        /// <summary>Null unless it was sent as text.</summary>
        public string? Text => message.IsText != 0 ? Encoding.UTF8.GetString(Bytes.Span) : null;

        private Native.Bytes Bytes => place.Message!.Value.Bytes;

        /// <summary>False unless it was sent as this type.</summary>
        public unsafe bool TryRead<T>(out T value) where T : unmanaged
        {
            T read = default;
            bool matches = message.IsText == 0 &&
                Check(Native.retick_command_read(Bytes, TypeOf<T>.Entry.CommandHandle, &read, TypeOf<T>.Size));
            value = read;
            return matches;
        }
    }

    /// <summary>Its name and data can be read until the session's next update, or a kick.</summary>
    public readonly struct Peer
    {
        private readonly Native.Peer shown;
        private readonly Session.Place place;

        internal Peer(Native.Peer peer, Session.Place place) => (shown, this.place) = (peer, place);

        public ulong Id => shown.Id;
        public PlayerSet Players => new(shown.Players);
        public bool IsReady => shown.IsReady != 0;
        public bool IsInterrupted => shown.IsInterrupted != 0;

        /// <summary>It is zero without a connection to that peer. A client has one only to the host.</summary>
        public TimeSpan RoundTrip => TimeSpan.FromSeconds(shown.RoundTrip);
        public TimeSpan Jitter => TimeSpan.FromSeconds(shown.Jitter);
        public double Loss => shown.Loss;
        public string Name => Text(Current.Name)!;
        public ReadOnlySpan<byte> Data => Current.Data.Span;

        private Native.Peer Current =>
            place.Peer is { } peer && peer.Id == Id ? peer : throw Misuse("the roster has changed");
    }

    public readonly struct GameEvent<T> where T : unmanaged
    {
        private GameEvent(T value, ulong id, long tick) => (Value, Id, Tick) = (value, id, tick);

        public T Value { get; }
        public ulong Id { get; }
        public long Tick { get; }

        /// <summary>Null if it is of another type.</summary>
        internal static unsafe GameEvent<T>? From(Native.Event* found) =>
            found->Type == TypeOf<T>.Entry.QualifiedHandle ? new(*(T*)found->Value, found->Id, found->Tick) : null;
    }

    /// <summary>For foreach, which makes no garbage with it.</summary>
    public struct Reports<T> where T : struct
    {
        private readonly NativeObject source;
        private readonly Fetch fetch;
        private readonly int stage;
        private nuint index;

        internal Reports(NativeObject source, Fetch fetch, int stage = 0) : this() =>
            (this.source, this.fetch, this.stage) = (source, fetch, stage);

        /// <summary>The first item at or after an index, which it moves past that.</summary>
        internal delegate T? Fetch(NativeObject source, int stage, ref nuint index);

        public T Current { get; private set; }

        public readonly Reports<T> GetEnumerator() => this;

        public bool MoveNext()
        {
            T? next = fetch(source, stage, ref index);
            Current = next.GetValueOrDefault();
            return next.HasValue;
        }
    }

    public sealed unsafe partial class Session
    {
        public Reports<Notice> Notices => new(this, static (NativeObject session, int _, ref nuint index) =>
            new Place((Session)session, index++) is { Notice: { } notice } place ? new Notice(notice, place) : null);

        public Reports<Message> Messages => new(this, static (NativeObject session, int _, ref nuint index) =>
            new Place((Session)session, index++) is { Message: { } message } place
                ? new Message(message, place)
                : null);

        public Reports<Peer> Roster => new(this, static (NativeObject session, int _, ref nuint index) =>
            new Place((Session)session, index++) is { Peer: { } peer } place ? new Peer(peer, place) : null);

        public Reports<GameEvent<T>> Events<T>(EventStage stage = EventStage.Raised) where T : unmanaged =>
            new(this, static (NativeObject session, int number, ref nuint index) =>
            {
                Native.Event* found;
                while (Check(Native.retick_session_event(session.Handle, (EventStage)number, index++, &found)))
                {
                    if (GameEvent<T>.From(found) is { } wanted)
                    {
                        return wanted;
                    }
                }
                return null;
            }, (int)stage);

        /// <summary>
        /// It needs TrackCorrections. The newest tick before and after each rollback of the last update.
        /// </summary>
        public Reports<(World Before, World After)> Corrections =>
            new(this, static (NativeObject session, int _, ref nuint index) =>
        {
            Native.Correction found;
            ComponentNames names = ((Session)session).Game.World.Names;
            return Check(Native.retick_session_correction(session.Handle, index++, &found))
                ? (new World(names, session, isReadOnly: true) { Address = found.Before },
                    new World(names, session, isReadOnly: true) { Address = found.After })
                : null;
        });

        /// <summary>It needs TrackEntities.</summary>
        public ReadOnlySpan<Entity> EntityChanges(EntityChange change)
        {
            Entity* first;
            nuint count;
            Check(Native.retick_session_entity_changes(Handle, change, &first, &count));
            return new ReadOnlySpan<Entity>(first, (int)count);
        }

        /// <summary>An index among one update's reports. A game can keep one, so it holds no pointer.</summary>
        internal readonly struct Place
        {
            private readonly Session session;
            private readonly long update;
            private readonly nuint index;

            public Place(Session session, nuint index) =>
                (this.session, update, this.index) = (session, session.updates, index);

            public Native.Notice? Notice
            {
                get
                {
                    Native.Notice* notice;
                    return Check(Native.retick_session_notice(Handle, index, &notice)) ? *notice : null;
                }
            }

            public Native.Message? Message
            {
                get
                {
                    Native.Message* message;
                    return Check(Native.retick_session_message(Handle, index, &message)) ? *message : null;
                }
            }

            public Native.Peer? Peer
            {
                get
                {
                    Native.Peer* peer;
                    return Check(Native.retick_session_roster(Handle, index, &peer)) ? *peer : null;
                }
            }

            private HandleRef Handle => session.updates == update
                ? session.Handle
                : throw Misuse("this is from an earlier update. Copy what you keep");
        }
    }
}
