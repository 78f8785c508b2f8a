#nullable enable
using System;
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
        internal Transport(int status, IntPtr* made) : base(Check(status) ? *made : IntPtr.Zero) { }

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
            WebRtcOptions options = Describe(relayOnly, connectTimeout);
            return new(retick_webrtc_host(rooms, &options, &made), &made);
        }

        public static Transport WebRtcJoin(string rooms, string code, bool relayOnly = false,
            TimeSpan? connectTimeout = null)
        {
            IntPtr made;
            WebRtcOptions options = Describe(relayOnly, connectTimeout);
            return new(retick_webrtc_join(rooms, code, &options, &made), &made);
        }

        /// <summary>The key is 64 hexadecimal digits.</summary>
        public Transport Encrypt(bool isHost, string key)
        {
            IntPtr made;
            return new(retick_transport_encrypt(Handle, Flag(isHost), key, &made), &made);
        }

        public Transport Impair(NetworkConditions conditions)
        {
            IntPtr made;
            Conditions given = conditions.ToNative();
            return new(retick_transport_impair(Handle, &given, &made), &made);
        }

        private protected override void Free(IntPtr owned) => Freed(retick_transport_free(owned));

        private static WebRtcOptions Describe(bool relayOnly, TimeSpan? connectTimeout) => new()
        {
            Size = (nuint)sizeof(WebRtcOptions),
            ConnectTimeout = connectTimeout?.TotalSeconds ?? 0,
            RelayOnly = Flag(relayOnly),
        };
    }

    /// <summary>A network on virtual time.</summary>
    public sealed unsafe class SimulatedNetwork : NativeObject
    {
        public SimulatedNetwork(NetworkConditions conditions = default) : base(IntPtr.Zero)
        {
            IntPtr made;
            Conditions given = conditions.ToNative();
            Check(retick_network_new(&given, &made));
            Handle = made;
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

        private protected override void Free(IntPtr owned) => Freed(retick_network_free(owned));
    }
}
