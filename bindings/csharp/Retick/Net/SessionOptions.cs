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

        public MatchSettings() { }

        internal MatchSettings(Native.Match* match)
        {
            (Game, EndTick) = (match->Game.Span.ToArray(), match->EndTick != 0 ? match->EndTick : null);
            (ResumedPlayers, Players, TickRate) = (new(match->ResumedPlayers), match->Players, match->TickRate);
            PredictionWindow =
                match->Lockstep != 0 || match->PredictionWindow != 0 ? match->PredictionWindow : Automatic;
            InputDelay = match->NoInputDelay != 0 || match->InputDelay != 0 ? match->InputDelay : Automatic;
            (HashInterval, Resync, Paced) = (match->HashInterval, match->Resync != 0, match->Unpaced == 0);
            (AdaptiveDelay, ReplaceLateInputs) = (match->FixedDelay == 0, match->ReplaceLateInputs != 0);
        }

        /// <summary>The game's own, such as a seed and a map.</summary>
        public byte[] Game { get; set; } = Array.Empty<byte>();
        public long? EndTick { get; set; }
        public PlayerSet ResumedPlayers { get; set; }
        public int Players { get; set; } = 2;
        public int TickRate { get; set; } = 60;

        /// <summary>0 is lockstep.</summary>
        public int PredictionWindow { get; set; } = Automatic;
        public int InputDelay { get; set; } = Automatic;
        public int HashInterval { get; set; } = 30;
        public bool Resync { get; set; }
        public bool Paced { get; set; } = true;
        public bool AdaptiveDelay { get; set; } = true;
        public bool ReplaceLateInputs { get; set; }

        internal Native.Match ToNative(Arguments arguments) => new()
        {
            Size = (nuint)sizeof(Native.Match),
            Game = arguments.Bytes(Game),
            EndTick = EndTick ?? 0,
            ResumedPlayers = ResumedPlayers.Mask,
            Players = Players,
            TickRate = TickRate,
            PredictionWindow = PredictionWindow != Automatic ? PredictionWindow : 0,
            InputDelay = InputDelay != Automatic ? InputDelay : 0,
            HashInterval = HashInterval,
            Lockstep = Flag(PredictionWindow == 0),
            NoInputDelay = Flag(InputDelay == 0),
            FixedDelay = Flag(!AdaptiveDelay),
            Unpaced = Flag(!Paced),
            Resync = Flag(Resync),
            ReplaceLateInputs = Flag(ReplaceLateInputs),
        };
    }

    /// <summary>A client that asks to be admitted.</summary>
    public sealed class Applicant
    {
        internal Applicant(Native.Peer peer, Native.Bytes ticket) => (Id, Players, Name, Data, Ticket) =
            (peer.Id, new(peer.Players), Text(peer.Name)!, peer.Data.Span.ToArray(), ticket.Span.ToArray());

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

        /// <summary>Turns on Session.Corrections.</summary>
        public bool TrackCorrections { get; set; }

        /// <summary>Each match is recorded to this file, or to the first free one of NAME.2.EXT and so on.</summary>
        public string? Record { get; set; }

        /// <summary>How much of the past to keep for an InstantReplay, up to a minute.</summary>
        public TimeSpan KeepPast { get; set; }

        internal unsafe Native.SessionOptions ToNative(Arguments arguments) => new()
        {
            Size = (nuint)sizeof(Native.SessionOptions),
            ReplayWriter = ReplayWriter?.Handle.Handle ?? IntPtr.Zero,
            GameVersion = arguments.Text(GameVersion),
            Name = arguments.Text(Name),
            Ticket = arguments.Bytes(Ticket),
            Token = arguments.Bytes(Token),
            Record = arguments.Text(Record),
            KeepPast = KeepPast.TotalSeconds,
            TrackCorrections = Flag(TrackCorrections),
            Timeout = Timeout.TotalSeconds,
            WantedSlots = WantedSlots.Mask,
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
