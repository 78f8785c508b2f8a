#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using static Retick.Boundary;

namespace Retick
{
    /// <summary>The connection is the game's own number, which no other connection may ever have.</summary>
    public readonly record struct TransportEvent(
        TransportEventKind Kind, ulong Connection, Channel Channel = Channel.Input,
        ReadOnlyMemory<byte> Message = default);

    /// <summary>
    /// Carries a session's messages over a network of the game's, such as Steam's. No method may block. The host's
    /// reports a connection for each peer that arrives, and a client's reports one, to the host.
    /// </summary>
    public abstract class Carrier
    {
        /// <summary>The next event, if there is one. A connection's first is Connected.</summary>
        public abstract TransportEvent? Poll(TimeSpan now);

        /// <summary>Only Channel.Input may lose or reorder messages. One has at most 1,164 bytes.</summary>
        public abstract void Send(ulong connection, Channel channel, ReadOnlySpan<byte> message);

        /// <summary>Closes a connection once its reliable messages are delivered, and reports no more of it.</summary>
        public abstract void Disconnect(ulong connection);

        /// <summary>Sends what is queued.</summary>
        public virtual void Flush(TimeSpan now) { }
    }

    /// <summary>
    /// One that lets a client reconnect, and the host migrate. A client's also reports those who dial it.
    /// </summary>
    public abstract class DiallingCarrier : Carrier
    {
        /// <summary>By which any peer can dial the far end of a connection. It has at most 255 bytes.</summary>
        public abstract string AddressOf(ulong connection);

        /// <summary>Begins a further connection, which Poll reports. Null for an address that it cannot use.</summary>
        public abstract ulong? Dial(string address);
    }

    internal static unsafe class CarrierCalls
    {
        private static readonly PollCallback PollDelegate = OnPoll;
        private static readonly SendCallback SendDelegate = OnSend;
        private static readonly DisconnectCallback DisconnectDelegate = OnDisconnect;
        private static readonly FlushCallback FlushDelegate = OnFlush;
        private static readonly AddressCallback AddressDelegate = OnAddressOf;
        private static readonly DialCallback DialDelegate = OnDial;
        private static readonly ReleaseCallback ReleaseDelegate = OnRelease;

        private delegate int PollCallback(State* state, double now, Native.TransportEvent* polled);
        private delegate int SendCallback(State* state, ulong connection, Channel channel, void* bytes, nuint size);
        private delegate int DisconnectCallback(State* state, ulong connection);
        private delegate int FlushCallback(State* state, double now);
        private delegate int AddressCallback(State* state, ulong connection, byte** address);
        private delegate int DialCallback(State* state, IntPtr address, ulong* connection);
        private delegate int ReleaseCallback(State* state);

        public static int Open(Carrier carrier, IntPtr* transport)
        {
            var state = (State*)Marshal.AllocHGlobal(sizeof(State));
            state->Owner = User(carrier);
            Native.Carrier calls = new()
            {
                Size = (nuint)sizeof(Native.Carrier),
                User = state,
                Poll = Pointer(PollDelegate),
                Send = Pointer(SendDelegate),
                Disconnect = Pointer(DisconnectDelegate),
                Flush = Pointer(FlushDelegate),
                AddressOf = carrier is DiallingCarrier ? Pointer(AddressDelegate) : default,
                Dial = carrier is DiallingCarrier ? Pointer(DialDelegate) : default,
                Release = Pointer(ReleaseDelegate),
            };
            return Native.retick_transport_new(&calls, transport);
        }

        /// <summary>Null while the collector frees a session that nothing holds.</summary>
        private static Carrier? CarrierOf(State* state) => Owner<Carrier?>((IntPtr)state->Owner);

        [MonoPInvokeCallback(typeof(PollCallback))]
        private static int OnPoll(State* state, double now, Native.TransportEvent* polled)
        {
            try
            {
                if (CarrierOf(state)?.Poll(TimeSpan.FromSeconds(now)) is not { } next)
                {
                    return 1;
                }
                // What is cut off is still too long for the session, which drops that peer.
                ReadOnlySpan<byte> message = next.Message.Span[..Math.Min(next.Message.Length, State.MessageRoom)];
                message.CopyTo(new Span<byte>(state->Message, State.MessageRoom));
                *polled = new() { Kind = next.Kind, Connection = next.Connection, Channel = next.Channel };
                polled->Message = new() { Data = state->Message, Size = (nuint)message.Length };
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(SendCallback))]
        private static int OnSend(State* state, ulong connection, Channel channel, void* bytes, nuint size) =>
            Call(state, (connection, channel, bytes: (IntPtr)bytes, size: (int)size), static (carrier, sent) =>
                carrier.Send(sent.connection, sent.channel, new ReadOnlySpan<byte>((void*)sent.bytes, sent.size)));

        [MonoPInvokeCallback(typeof(DisconnectCallback))]
        private static int OnDisconnect(State* state, ulong connection) =>
            Call(state, connection, static (carrier, closed) => carrier.Disconnect(closed));

        [MonoPInvokeCallback(typeof(FlushCallback))]
        private static int OnFlush(State* state, double now) =>
            Call(state, now, static (carrier, seconds) => carrier.Flush(TimeSpan.FromSeconds(seconds)));

        [MonoPInvokeCallback(typeof(AddressCallback))]
        private static int OnAddressOf(State* state, ulong connection, byte** address)
        {
            *address = state->Address;
            Span<byte> room = new(state->Address, State.AddressRoom);
            string text = "";
            int status = Call(state, connection, (carrier, asked) =>
                text = ((DiallingCarrier)carrier).AddressOf(asked));
            room[Encoding.UTF8.GetByteCount(text) < room.Length ? Encoding.UTF8.GetBytes(text, room) : 0] = 0;
            return status;
        }

        [MonoPInvokeCallback(typeof(DialCallback))]
        private static int OnDial(State* state, IntPtr address, ulong* connection)
        {
            ulong? dialled = null;
            int status = Call(state, Text(address)!, (carrier, text) =>
                dialled = ((DiallingCarrier)carrier).Dial(text));
            *connection = dialled ?? 0;
            return status == 0 && dialled == null ? 1 : status;
        }

        [MonoPInvokeCallback(typeof(ReleaseCallback))]
        private static int OnRelease(State* state)
        {
            FreeUser(state->Owner);
            Marshal.FreeHGlobal((IntPtr)state);
            return 0;
        }

        private static int Call<T>(State* state, T argument, Action<Carrier, T> call)
        {
            try
            {
                if (CarrierOf(state) is { } carrier)
                {
                    call(carrier, argument);
                }
                return 0;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        private struct State
        {
            public const int MessageRoom = 2048, AddressRoom = 256;

            public void* Owner;
            public fixed byte Message[MessageRoom], Address[AddressRoom];
        }
    }
}
