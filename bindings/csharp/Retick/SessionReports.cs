#nullable enable
using System;
using System.Text;
using static Retick.Boundary;

namespace Retick
{
    public enum SessionState { Connecting, Waiting, Downloading, CatchingUp, Running, Closing, Ended }

    public enum EventStage { Raised, Confirmed, Cancelled, Corrected }

    public enum EntityChange { Vanished, Appeared, Replaced }

    /// <summary>Later versions may add reasons.</summary>
    public enum EndReason
    {
        None = -1,
        Finished,
        Left,
        HostLeft,
        Kicked,
        Unreachable,
        TimedOut,
        ConnectionLost,
        FellBehind,
        Desync,
        ProtocolError,
        OverLimit,
        WrongProtocol,
        WrongVersion,
        WrongSchema,
        WrongInput,
        WrongWorld,
        Full,
        BadToken,
        Refused,
        GameError,
        CutOff,
        HostReplaced,
    }

    /// <summary>Later versions may add kinds.</summary>
    public enum NoticeKind
    {
        Started,
        PeerJoined,
        PeerLeft,
        PeerRefused,
        PlayersJoined,
        PlayersLeft,
        Interrupted,
        Resumed,
        DesyncDetected,
        DesyncExplained,
        Resynced,
        Ended,
        InputsReplaced,
        WindowTooShort,
        ProfileChanged,
        MatchChanged,
        Paused,
        Unpaused,
        Finished,
        HostChanged,
    }

    // A notice, a message and a peer point into the session, and last until its next update. Only text is copied.

    public readonly struct Notice
    {
        private readonly Native.Notice notice;

        internal Notice(Native.Notice notice) => this.notice = notice;

        public NoticeKind Kind => notice.Kind;
        public EndReason Reason => notice.Reason;
        public ulong Peer => notice.Peer;
        public PlayerSet Players => notice.Players;
        public long Tick => notice.Tick;
        public string Message => Text(notice.Message)!;
    }

    public readonly struct Message
    {
        private readonly Native.Message message;

        internal Message(Native.Message message) => this.message = message;

        public ulong From => message.From;
        public bool IsPrivate => message.IsPrivate != 0;

        /// <summary>Null unless it was sent as text.</summary>
        public string? Text => message.IsText != 0 ? Encoding.UTF8.GetString(message.Bytes.Span) : null;

        /// <summary>False unless it was sent as this type.</summary>
        public unsafe bool TryRead<T>(out T value) where T : unmanaged
        {
            T read = default;
            bool matches = message.IsText == 0 &&
                Check(Native.retick_command_read(message.Bytes, TypeOf<T>.Handle, &read, TypeOf<T>.Size));
            value = read;
            return matches;
        }
    }

    public readonly struct Peer
    {
        private readonly Native.Peer peer;

        internal Peer(Native.Peer peer) => this.peer = peer;

        public ulong Id => peer.Id;
        public PlayerSet Players => peer.Players;
        public string Name => Text(peer.Name)!;
        public ReadOnlySpan<byte> Data => peer.Data.Span;
    }

    public readonly struct GameEvent<T> where T : unmanaged
    {
        internal GameEvent(T value, ulong id, long tick) => (Value, Id, Tick) = (value, id, tick);

        public T Value { get; }
        public ulong Id { get; }
        public long Tick { get; }
    }

    /// <summary>For foreach, which makes no garbage with it.</summary>
    public struct Reports<T> where T : struct
    {
        private readonly Session session;
        private readonly Fetch fetch;
        private readonly int stage;
        private nuint index;

        internal Reports(Session session, Fetch fetch, int stage = 0) : this() =>
            (this.session, this.fetch, this.stage) = (session, fetch, stage);

        /// <summary>The first item at or after an index, which it moves past that.</summary>
        internal delegate T? Fetch(IntPtr session, int stage, ref nuint index);

        public T Current { get; private set; }

        public readonly Reports<T> GetEnumerator() => this;

        public bool MoveNext()
        {
            T? next = fetch(session.Handle, stage, ref index);
            Current = next.GetValueOrDefault();
            return next.HasValue;
        }
    }

    public sealed unsafe partial class Session
    {
        public Reports<Notice> Notices => new(this, static (IntPtr session, int _, ref nuint index) =>
        {
            Native.Notice* notice;
            return Check(Native.retick_session_notice(session, index++, &notice)) ? new Notice(*notice) : null;
        });

        public Reports<Message> Messages => new(this, static (IntPtr session, int _, ref nuint index) =>
        {
            Native.Message* message;
            return Check(Native.retick_session_message(session, index++, &message)) ? new Message(*message) : null;
        });

        public Reports<Peer> Peers => new(this, static (IntPtr session, int _, ref nuint index) =>
        {
            Native.Peer* peer;
            return Check(Native.retick_session_peer(session, index++, &peer)) ? new Peer(*peer) : null;
        });

        public Reports<GameEvent<T>> Events<T>(EventStage stage) where T : unmanaged =>
            new(this, static (IntPtr session, int number, ref nuint index) =>
            {
                Native.Event* found;
                while (Check(Native.retick_session_event(session, number, index++, &found)))
                {
                    if (found->Type == TypeOf<T>.Handle)
                    {
                        return new GameEvent<T>(*(T*)found->Value, found->Id, found->Tick);
                    }
                }
                return null;
            }, (int)stage);

        /// <summary>It needs TrackEntities.</summary>
        public ReadOnlySpan<Entity> EntityChanges(EntityChange change)
        {
            Entity* first;
            nuint count;
            Check(Native.retick_session_entity_changes(Handle, (int)change, &first, &count));
            return new ReadOnlySpan<Entity>(first, (int)count);
        }
    }
}
