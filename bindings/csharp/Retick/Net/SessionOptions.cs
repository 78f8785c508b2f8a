#nullable enable
using System;
using static Retick.Boundary;

namespace Retick
{
    /// <summary>What the host decides for everyone. The fields are those of C++'s MatchSettings.</summary>
    public sealed unsafe class MatchSettings
    {
        /// <summary>The default window and delay, which follow from the tick rate.</summary>
        public const int Automatic = int.MinValue;

        private Native.Match match;

        public MatchSettings()
        {
            Native.Match defaults;
            Check(Native.retick_match_defaults(&defaults, (nuint)sizeof(Native.Match)));
            match = defaults;
        }

        internal MatchSettings(Native.Match* given) => (match, Game) = (*given, given->Game.Span.ToArray());

        public byte[] Game { get; set; } = Array.Empty<byte>();
        public long? EndTick { get => match.EndTick != 0 ? match.EndTick : null; set => match.EndTick = value ?? 0; }
        public PlayerSet ResumedPlayers { get => match.ResumedPlayers; set => match.ResumedPlayers = value; }
        public int Players { get => match.Players; set => match.Players = value; }
        public int TickRate { get => match.TickRate; set => match.TickRate = value; }
        public int PredictionWindow { get => match.PredictionWindow; set => match.PredictionWindow = value; }
        public int InputDelay { get => match.InputDelay; set => match.InputDelay = value; }
        public int HashInterval { get => match.HashInterval; set => match.HashInterval = value; }
        public bool Resync { get => match.Resync != 0; set => match.Resync = Flag(value); }
        public bool Paced { get => match.Paced != 0; set => match.Paced = Flag(value); }
        public bool AdaptiveDelay { get => match.AdaptiveDelay != 0; set => match.AdaptiveDelay = Flag(value); }

        public bool ReplaceLateInputs
        {
            get => match.ReplaceLateInputs != 0;
            set => match.ReplaceLateInputs = Flag(value);
        }

        internal Native.Match ToNative(byte* pinnedGame)
        {
            match.Game = Bytes(pinnedGame, Game.Length);
            return match;
        }
    }

    /// <summary>A client that asks to be admitted.</summary>
    public sealed class Applicant
    {
        internal Applicant(Native.Peer peer, Native.Bytes ticket) => (Id, Players, Name, Data, Ticket) =
            (peer.Id, peer.Players, Text(peer.Name)!, peer.Data.Span.ToArray(), ticket.Span.ToArray());

        public ulong Id { get; }
        public PlayerSet Players { get; }
        public string Name { get; }
        public byte[] Data { get; }
        public byte[] Ticket { get; }
    }

    /// <summary>The fields are those of retick_session_options. A role ignores the other's.</summary>
    public sealed class SessionOptions
    {
        public string GameVersion { get; set; } = "";
        public string Name { get; set; } = "";
        public ReplayWriter? ReplayWriter { get; set; }

        /// <summary>Returns null to admit a client, or else the reason to refuse it.</summary>
        public Func<Applicant, string?>? Admit { get; set; }
        public byte[] Ticket { get; set; } = Array.Empty<byte>();
        public byte[] Token { get; set; } = Array.Empty<byte>();
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(5);
        public PlayerSet WantedSlots { get; set; }

        /// <summary>0 for a spectator, or a dedicated host.</summary>
        public int LocalPlayers { get; set; } = 1;
        public int? StartWith { get; set; }
        public bool Lobby { get; set; }
        public bool SendWorld { get; set; }
        public bool MigrateHost { get; set; }
        public bool TrackEntities { get; set; }
        public int MaxSpectators { get; set; }
        public bool AllowPlainSecrets { get; set; }

        internal unsafe Native.SessionOptions ToNative() => new()
        {
            Size = (nuint)sizeof(Native.SessionOptions),
            ReplayWriter = ReplayWriter?.Handle ?? IntPtr.Zero,
            Timeout = Timeout.TotalSeconds,
            WantedSlots = WantedSlots,
            LocalPlayers = LocalPlayers,
            StartWith = StartWith ?? 0,
            HasNoPlayers = Flag(LocalPlayers == 0),
            Lobby = Flag(Lobby),
            SendWorld = Flag(SendWorld),
            MigrateHost = Flag(MigrateHost),
            TrackEntities = Flag(TrackEntities),
            MaxSpectators = MaxSpectators,
            AllowPlainSecrets = Flag(AllowPlainSecrets),
        };
    }
}
