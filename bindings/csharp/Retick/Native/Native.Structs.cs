#nullable enable
using System;

#pragma warning disable CS0649 // The library assigns them.

namespace Retick
{
    // The structs of retick.h. A bool is a byte, so that no runtime converts one.
    internal static unsafe partial class Native
    {
        public struct Bytes
        {
            public void* Data;
            public nuint Size;

            public readonly ReadOnlySpan<byte> Span => new(Data, checked((int)Size));
        }

        public struct Term
        {
            public IntPtr Type;
            public int Use;
        }

        public struct WorldOptions
        {
            public nuint Size;
            public Bytes Components, Singletons, Filters;
            public ulong MaxListBytes;
            public uint MaxEntities;
            public byte PackedPools, Hierarchy, StableIds;
        }

        public struct Run
        {
            public IntPtr V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15;
            public ushort* Offsets;
            public int Count, Extent;
        }

        public struct LoadOptions
        {
            public nuint Size;
            public Bytes Renames;
            public byte DropUnmatched;
        }

        public struct Step
        {
            public long Tick;
            public PlayerSet Players, Joined, Left;
            public int PlayerCount, TickRate;
        }

        public struct Game
        {
            public nuint Size;
            public IntPtr World, InputType, User, Step, Input, Predict;
            public Bytes Commands;
        }

        public struct StepOptions
        {
            public nuint Size;
            public int TickRate;
        }

        public struct SyncTestOptions
        {
            public nuint Size;
            public IntPtr GiveCommands;
            public int Players, RollbackDepth, TickRate, Reserved;
            public byte OwnInputsOnly;
        }

        public struct WebRtcOptions
        {
            public nuint Size;
            public double ConnectTimeout;
            public byte RelayOnly;
        }

        public struct Conditions
        {
            public nuint Size;
            public ulong Seed;
            public double Latency, Jitter, Loss;
        }

        public struct Match
        {
            public nuint Size;
            public Bytes Game;
            public long EndTick;
            public PlayerSet ResumedPlayers;
            public int Players, TickRate, PredictionWindow, InputDelay, HashInterval;
            public byte Resync, Paced, ReplaceLateInputs, AdaptiveDelay;
        }

        public struct Peer
        {
            public ulong Id;
            public PlayerSet Players;
            public IntPtr Name;
            public Bytes Data;
        }

        public struct SessionOptions
        {
            public nuint Size;
            public void* GameVersion, Name;
            public IntPtr ReplayWriter, User, Admit, MakeGame;
            public Bytes Ticket, Token;
            public double Timeout;
            public PlayerSet WantedSlots;
            public int LocalPlayers, StartWith;
            public byte HasNoPlayers, Lobby, SendWorld, MigrateHost, TrackEntities;
            public int MaxSpectators;
            public byte AllowPlainSecrets;
        }

        public struct Status
        {
            public IntPtr World, PreviousWorld, ConfirmedWorld;
            public Match* Match;
            public IntPtr EndMessage, Desync;
            public Bytes Token;
            public ulong LocalPeer, HostPeer;
            public PlayerSet LocalPlayers;
            public long Rollbacks, StalledFrames;
            public double RoundTrip, Blend;
            public SessionState State;
            public EndReason EndReason;
            public byte IsPaused;
        }

        public struct Notice
        {
            public IntPtr Message;
            public ulong Peer;
            public PlayerSet Players;
            public long Tick;
            public NoticeKind Kind;
            public EndReason Reason;
        }

        public struct Event
        {
            public IntPtr Type;
            public void* Value;
            public ulong Id;
            public long Tick;
        }

        public struct Message
        {
            public ulong From;
            public Bytes Bytes;
            public byte IsText, IsPrivate;
        }
    }
}
