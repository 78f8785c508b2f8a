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
        private readonly Game?[] games = new Game?[2]; // This match's and the last one's, so that neither is collected.
        private readonly World world = new(isReadOnly: true), previousWorld = new(isReadOnly: true);
        private readonly World confirmedWorld = new(isReadOnly: true);
        private GCHandle self;
        private Status status;
        private long updates;

        private Session(Transport transport, Game? game, Func<MatchSettings, Game>? makeGame, MatchSettings? match,
            SessionOptions options) : base(IntPtr.Zero)
        {
            (admit, this.makeGame, games[0]) = (options.Admit, makeGame, game);
            Native.Game described = game?.Describe() ?? default;
            Native.SessionOptions given = options.ToNative();
            IntPtr made, carrier = transport.Handle;
            fixed (byte* version = Terminated(options.GameVersion), name = Terminated(options.Name),
                ticket = options.Ticket, token = options.Token, settings = match?.Game)
            {
                given.GameVersion = version;
                given.Name = name;
                given.Ticket = Bytes(ticket, options.Ticket.Length);
                given.Token = Bytes(token, options.Token.Length);
                given.Admit = admit != null ? Marshal.GetFunctionPointerForDelegate(AdmitDelegate) : default;
                given.MakeGame = makeGame != null ? Marshal.GetFunctionPointerForDelegate(MakeGameDelegate) : default;
                given.User = GCHandle.ToIntPtr(self = GCHandle.Alloc(this));
                Native.Match hosted = match?.ToNative(settings) ?? default;
                int result = match != null
                    ? retick_session_host(carrier, &described, &hosted, &given, &made)
                    : retick_session_join(carrier, &described, &given, &made);
                if (result < 0)
                {
                    self.Free();
                }
                Check(result);
            }
            Handle = made;
            Refresh(0);
        }

        private delegate int Callback(IntPtr user, IntPtr first, IntPtr second);

        /// <summary>The last that Admit threw. That client was refused, and was not told of it.</summary>
        public Exception? AdmitException { get; private set; }

        /// <summary>False until a client has made its game.</summary>
        public bool HasWorld => Current->World != IntPtr.Zero;
        public World World => Lend(world, Current->World);
        public World PreviousWorld => Lend(previousWorld, Current->PreviousWorld);
        public World ConfirmedWorld => Lend(confirmedWorld, Current->ConfirmedWorld);
        public SessionState State => status.State;
        public EndReason EndReason => status.EndReason;
        public ulong LocalPeer => status.LocalPeer;
        public ulong HostPeer => status.HostPeer;
        public PlayerSet LocalPlayers => status.LocalPlayers;
        public long Rollbacks => status.Rollbacks;
        public long StalledFrames => status.StalledFrames;
        public TimeSpan RoundTrip => TimeSpan.FromSeconds(status.RoundTrip);
        public double Blend => status.Blend;
        public bool IsPaused => status.IsPaused != 0;
        public string? EndMessage => Text(Current->EndMessage);
        public string? Desync => Text(Current->Desync);

        /// <summary>For SessionOptions.Token, to take this session's slots back.</summary>
        public byte[] GetToken() => Current->Token.Span.ToArray();

        private Status* Current
        {
            get
            {
                Status* current;
                Check(retick_session_get_status(Handle, &current));
                return current;
            }
        }

        public static Session Host(Transport transport, Game game, MatchSettings? match = null,
            SessionOptions? options = null) => new(transport, game, null, match ?? new(), options ?? new());

        public static Session Join(Transport transport, Game game, SessionOptions? options = null) =>
            new(transport, game, null, null, options ?? new());

        /// <summary>The game is made for each match, from the host's settings. It stays the caller's to dispose.</summary>
        public static Session Join(Transport transport, Func<MatchSettings, Game> makeGame,
            SessionOptions? options = null) => new(transport, null, makeGame, null, options ?? new());

        /// <summary>Once a frame, with the time on any steady clock. If a callback throws, the match has ended.</summary>
        public void Update(TimeSpan now)
        {
            ++updates;
            Refresh(retick_session_update(Handle, now.TotalSeconds));
        }

        public MatchSettings GetMatch() => new(Current->Match);

        /// <summary>From a local player, or from PlayerSet.Host.</summary>
        public void SendCommand<T>(int player, T command) where T : unmanaged =>
            Check(retick_session_send_command(Handle, player, TypeOf<T>.Handle, &command, TypeOf<T>.Size));

        /// <summary>With no recipient, to everyone else.</summary>
        public void SendMessage<T>(T message, ulong? to = null) where T : unmanaged
        {
            ulong peer = to ?? 0;
            Check(retick_session_send_message(
                Handle, to.HasValue ? &peer : null, TypeOf<T>.Handle, &message, TypeOf<T>.Size));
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

        public void Leave() => Refresh(retick_session_leave(Handle));

        public void SetMatch(Game game, MatchSettings match)
        {
            Native.Game described = game.Describe();
            fixed (byte* settings = match.Game)
            {
                Native.Match hosted = match.ToNative(settings);
                Refresh(retick_session_set_match(Handle, &described, &hosted));
            }
            (games[0], games[1]) = (game, games[0]);
        }

        public void Start() => Refresh(retick_session_start(Handle));

        public void SetPaused(bool paused) => Refresh(retick_session_set_paused(Handle, Flag(paused)));

        public void Kick(ulong peer, string reason = "") => Refresh(retick_session_kick(Handle, peer, reason));

        private protected override void Free(IntPtr owned)
        {
            Freed(retick_session_free(owned));
            self.Free();
        }

        private static World Lend(World lent, IntPtr handle)
        {
            lent.Handle = handle != IntPtr.Zero ? handle : throw Misuse("this client has not made its game yet");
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
                (session.games[0], session.games[1]) = (made, session.games[0]);
                return 0;
            }
            catch (Exception exception)
            {
                return retick_fail(exception.Message);
            }
        }
    }
}
