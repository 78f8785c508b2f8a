#nullable enable
using System;
using System.Runtime.InteropServices;
using static Retick.Boundary;
using static Retick.Native;

namespace Retick
{
    /// <summary>One peer of a match. Its worlds may only be read.</summary>
    public sealed unsafe partial class Session : NativeObject
    {
        private static readonly Callback AdmitDelegate = OnAdmit, MakeGameDelegate = OnMakeGame;

        private readonly Func<Applicant, string?>? admit;
        private readonly Func<MatchSettings, Game>? makeGame;
        private readonly object?[] kept; // from the collector: the transport, the writer and the last match's game
        private readonly World?[] worlds = new World?[3];
        private readonly void* user;
        private Game? game, nextGame;
        private SessionStatus status;
        private long updates;

        private Session(Transport transport, Game? game, Func<MatchSettings, Game>? makeGame, MatchSettings? match,
            SessionOptions options)
        {
            (admit, this.makeGame, this.game) = (options.Admit, makeGame, game);
            kept = new object?[] { transport, options.ReplayWriter, null };
            using Arguments arguments = new();
            Native.Game described = game?.Describe() ?? default;
            Native.SessionOptions given = options.ToNative(arguments);
            given.Admit = admit != null ? Pointer(AdmitDelegate) : default;
            given.MakeGame = makeGame != null ? Pointer(MakeGameDelegate) : default;
            given.User = user = User(this);
            Native.Match hosted = match?.ToNative(arguments) ?? default;
            IntPtr made;
            int result = match != null
                ? retick_session_host(transport.Handle, &described, &hosted, &given, &made)
                : retick_session_join(transport.Handle, &described, &given, &made);
            FreeUser(result < 0 ? user : null);
            Adopt(result, &made);
            Refresh(0);
        }

        private delegate int Callback(IntPtr user, IntPtr first, IntPtr second);

        /// <summary>The last that Admit threw. That client was refused, and was not told of it.</summary>
        public Exception? AdmitException { get; private set; }

        /// <summary>False until a client has made its game.</summary>
        public bool HasWorld => Current->World != IntPtr.Zero;
        public World World => Lend(0, Current->World);
        public World PreviousWorld => Lend(1, Current->PreviousWorld);
        public World ConfirmedWorld => Lend(2, Current->ConfirmedWorld);
        public SessionState State => status.State;
        public EndReason EndReason => status.EndReason;
        public ulong LocalPeer => status.LocalPeer;
        public ulong HostPeer => status.HostPeer;
        public PlayerSet LocalPlayers => new(status.LocalPlayers);
        public long Rollbacks => (long)status.Rollbacks;
        public long StalledFrames => (long)status.StalledFrames;
        public TimeSpan RoundTrip => TimeSpan.FromSeconds(status.RoundTrip);
        public double Blend => status.Blend;
        public bool IsPaused => status.IsPaused != 0;
        public bool IsHost => status.LocalPeer == status.HostPeer;
        public int InputDelay => Current->InputDelay;

        /// <summary>Whether this is the host, it could Start now, and every peer with players is ready.</summary>
        public bool AllReady => Current->AllReady != 0;

        /// <summary>How far a late joiner has come.</summary>
        public (long ReceivedBytes, long TotalBytes, long TicksBehind) JoinProgress =>
            ((long)status.ReceivedBytes, (long)status.TotalBytes, status.TicksBehind);

        /// <summary>The file of the last match that was recorded, and what ended that recording early.</summary>
        public string? Recording => Text(Current->Recording);
        public string? RecordingError => Text(Current->RecordingError);
        public string? EndMessage => Text(Current->EndMessage);
        public string? Desync => Text(Current->Desync);

        /// <summary>For SessionOptions.Token, to take this session's slots back.</summary>
        public byte[] GetToken() => Current->Token.Span.ToArray();

        internal Game Game => game ?? throw Misuse("this client has not made its game yet");

        private SessionStatus* Current
        {
            get
            {
                SessionStatus* current;
                Check(retick_session_get_status(Handle, &current));
                return current;
            }
        }

        public static Session Host(Transport transport, Game game, MatchSettings? match = null,
            SessionOptions? options = null) => new(transport, game, null, match ?? new(), options ?? new());

        public static Session Join(Transport transport, Game game, SessionOptions? options = null) =>
            new(transport, game, null, null, options ?? new());

        /// <summary>
        /// The game is made for each match, from the host's settings. It stays the caller's to dispose.
        /// </summary>
        public static Session Join(Transport transport, Func<MatchSettings, Game> makeGame,
            SessionOptions? options = null) => new(transport, null, makeGame, null, options ?? new());

        /// <summary>
        /// Once a frame, with the time on any steady clock. If a callback throws, the match has ended.
        /// </summary>
        public void Update(TimeSpan now)
        {
            ++updates;
            Play(nextGame);
            Refresh(retick_session_update(Handle, now.TotalSeconds));
        }

        public MatchSettings GetMatch() => new(Current->Match);

        /// <summary>From a local player, or from PlayerSet.Host.</summary>
        public void SendCommand<T>(int player, T command) where T : unmanaged =>
            Check(retick_session_send_command(Handle, player, TypeOf<T>.Entry.CommandHandle, &command, TypeOf<T>.Size));

        /// <summary>With no recipient, to everyone else.</summary>
        public void SendMessage<T>(T message, ulong? to = null) where T : unmanaged
        {
            ulong peer = to ?? 0;
            Check(retick_session_send_message(
                Handle, to.HasValue ? &peer : null, TypeOf<T>.Entry.CommandHandle, &message, TypeOf<T>.Size));
        }

        public void SendText(string text, ulong? to = null)
        {
            ulong peer = to ?? 0;
            Check(retick_session_send_text(Handle, to.HasValue ? &peer : null, text));
        }

        public void SetProfile(string name, ReadOnlySpan<byte> data = default)
        {
            fixed (byte* first = data)
            {
                Check(retick_session_set_profile(Handle, name, first, (nuint)data.Length));
            }
        }

        public void SetInputDelay(int ticks) => Check(retick_session_set_input_delay(Handle, ticks));

        /// <summary>For the next match of a lobby, and for that one only.</summary>
        public void SetReady(bool isReady = true) => Check(retick_session_set_ready(Handle, Flag(isReady)));

        public void Leave() => Refresh(retick_session_leave(Handle));

        public void SetMatch(Game game, MatchSettings match)
        {
            Native.Game described = game.Describe();
            using Arguments arguments = new();
            Native.Match hosted = match.ToNative(arguments);
            Refresh(retick_session_set_match(Handle, &described, &hosted));
            nextGame = game;
        }

        public void Start() => Refresh(retick_session_start(Handle));

        public void SetPaused(bool paused) => Refresh(retick_session_set_paused(Handle, Flag(paused)));

        public void Kick(ulong peer, string reason = "") => Refresh(retick_session_kick(Handle, peer, reason));

        private protected override int Free(HandleRef owned)
        {
            int result = retick_session_free(owned);
            FreeUser(result == 0 ? user : null);
            return result;
        }

        private void Play(Game? next)
        {
            if (next != null)
            {
                (kept[2], game, nextGame) = (game, next, null);
            }
        }

        private World Lend(int which, IntPtr address)
        {
            World lent = worlds[which] ??= new(Game.World.Names, this, isReadOnly: true);
            (lent.Names, lent.Address) = (Game.World.Names, address);
            return lent;
        }

        /// <summary>For a call after which the status may differ, even if it failed.</summary>
        private void Refresh(int result)
        {
            status = *Current;
            Check(result);
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnAdmit(IntPtr user, IntPtr applicant, IntPtr ticket)
        {
            try
            {
                string? refusal = Owner<Session>(user).admit!(new(*(Native.Peer*)applicant, *(Bytes*)ticket));
                return refusal == null ? 0 : retick_fail(refusal);
            }
            catch (Exception exception)
            {
                Owner<Session>(user).AdmitException = exception;
                return retick_fail("it could not check this client");
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnMakeGame(IntPtr user, IntPtr match, IntPtr game)
        {
            try
            {
                Session session = Owner<Session>(user);
                Game made = session.makeGame!(new MatchSettings((Native.Match*)match));
                *(Native.Game*)game = made.Describe();
                session.Play(made);
                return 0;
            }
            catch (Exception exception)
            {
                return retick_fail(exception.Message);
            }
        }
    }
}
