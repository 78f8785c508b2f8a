#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>For one direction.</summary>
    public struct NetworkConditions
    {
        public ulong Seed { get; set; }
        public TimeSpan Latency { get; set; }
        public TimeSpan Jitter { get; set; }

        /// <summary>From 0 to 1.</summary>
        public double Loss { get; set; }

        internal readonly unsafe Conditions ToNative() => new()
        {
            Size = (nuint)sizeof(Conditions),
            Seed = Seed,
            Latency = Latency.TotalSeconds,
            Jitter = Jitter.TotalSeconds,
            Loss = Loss,
        };
    }

    /// <summary>It may be disposed before the session, or the transport, that uses it.</summary>
    public sealed unsafe class Transport : NativeObject
    {
        /// <summary>A transport of the game's own. It is trusted to keep tickets and tokens secret.</summary>
        public Transport(Carrier carrier)
        {
            IntPtr made;
            Adopt(CarrierCalls.Open(carrier, &made), &made);
            Inner = carrier;
        }

        internal Transport(int status, IntPtr* made) => Adopt(status, made);

        /// <summary>It is kept from the collector.</summary>
        private object? Inner { get; init; }

        public ushort Port
        {
            get
            {
                ushort port;
                Check(retick_enet_port(Handle, &port));
                return port;
            }
        }

        /// <summary>Null until the room server has answered.</summary>
        public string? RoomCode
        {
            get
            {
                IntPtr code;
                return Check(retick_webrtc_room_code(Handle, &code)) ? Text(code) : null;
            }
        }

        /// <summary>Port 0 takes a free one.</summary>
        public static Transport EnetListen(string address, ushort port)
        {
            IntPtr made;
            return new(retick_enet_listen(address, port, &made), &made);
        }

        public static Transport EnetConnect(string host, ushort port)
        {
            IntPtr made;
            return new(retick_enet_connect(host, port, &made), &made);
        }

        /// <summary>It takes the URL of a room server. With relayOnly, no peer learns this one's address.</summary>
        public static Transport WebRtcHost(string rooms, bool relayOnly = false, TimeSpan? connectTimeout = null)
        {
            IntPtr made;
            WebrtcOptions options = Describe(relayOnly, connectTimeout);
            return new(retick_webrtc_host(rooms, &options, &made), &made);
        }

        public static Transport WebRtcJoin(string rooms, string code, bool relayOnly = false,
            TimeSpan? connectTimeout = null)
        {
            IntPtr made;
            WebrtcOptions options = Describe(relayOnly, connectTimeout);
            return new(retick_webrtc_join(rooms, code, &options, &made), &made);
        }

        /// <summary>The key is 64 hexadecimal digits.</summary>
        public Transport Encrypt(bool isHost, string key)
        {
            IntPtr made;
            return new(retick_transport_encrypt(Handle, Flag(isHost), key, &made), &made) { Inner = this };
        }

        public Transport Impair(NetworkConditions conditions)
        {
            IntPtr made;
            Conditions given = conditions.ToNative();
            return new(retick_transport_impair(Handle, &given, &made), &made) { Inner = this };
        }

        private protected override int Free(HandleRef owned) => retick_transport_free(owned);

        private static WebrtcOptions Describe(bool relayOnly, TimeSpan? connectTimeout) => new()
        {
            Size = (nuint)sizeof(WebrtcOptions),
            ConnectTimeout = connectTimeout?.TotalSeconds ?? 0,
            RelayOnly = Flag(relayOnly),
        };
    }

    /// <summary>A network on virtual time.</summary>
    public sealed unsafe class SimulatedNetwork : NativeObject
    {
        public SimulatedNetwork(NetworkConditions conditions = default)
        {
            IntPtr made;
            Conditions given = conditions.ToNative();
            Adopt(retick_network_new(&given, &made), &made);
        }

        public Transport Endpoint(bool isHost)
        {
            IntPtr made;
            return new(retick_network_endpoint(Handle, Flag(isHost), &made), &made);
        }

        /// <summary>Returns the time that it then is.</summary>
        public TimeSpan Advance(TimeSpan duration)
        {
            double now;
            Check(retick_network_advance(Handle, duration.TotalSeconds, &now));
            return TimeSpan.FromTicks((long)Math.Round(now * TimeSpan.TicksPerSecond));
        }

        private protected override int Free(HandleRef owned) => retick_network_free(owned);
    }
}
