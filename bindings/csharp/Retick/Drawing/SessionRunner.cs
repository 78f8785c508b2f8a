#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;

namespace Retick
{
    /// <summary>
    /// A session for an engine, which calls Update once a frame. It keeps the time, moves the engine's objects, and
    /// disposes of the transport.
    /// </summary>
    public sealed class SessionRunner : IDisposable
    {
        private readonly Transport transport;
        private readonly List<EntityView> views = new();
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private TimeSpan? last;

        private SessionRunner(Transport transport, Session session) => (this.transport, Session) = (transport, session);

        public Session Session { get; }

        public static SessionRunner Host(Transport transport, Game game, MatchSettings? match = null,
            SessionOptions? options = null) => new(transport, Session.Host(transport, game, match, Tracking(options)));

        public static SessionRunner Join(Transport transport, Game game, SessionOptions? options = null) =>
            new(transport, Session.Join(transport, game, Tracking(options)));

        public static SessionRunner Join(Transport transport, Func<MatchSettings, Game> makeGame,
            SessionOptions? options = null) => new(transport, Session.Join(transport, makeGame, Tracking(options)));

        /// <summary>
        /// Keeps one of the engine's objects for each member of a filter, at the vector in its TPlace.
        /// </summary>
        public void Bind<TPlace, TObject>(Filter filter, Func<World, Entity, TObject> create,
            Action<TObject, EntityPlace> move, Action<TObject> remove, EntityViewOptions? options = null)
            where TPlace : unmanaged =>
                views.Add(new EntityView<TPlace, TObject>(filter, create, move, remove, options));

        /// <summary>
        /// It has a steady clock of its own, which no engine's time scale slows. A test may give the time.
        /// </summary>
        public void Update(TimeSpan? now = null)
        {
            TimeSpan time = now ?? clock.Elapsed, elapsed = time - (last ?? time);
            last = time;
            Session.Update(time);
            for (int i = 0; i < views.Count; ++i) // A callback may add one.
            {
                views[i].Update(Session, elapsed);
            }
        }

        public void Dispose()
        {
            Session.Dispose();
            transport.Dispose();
            views.ForEach(view => view.Dispose());
        }

        private static SessionOptions Tracking(SessionOptions? options)
        {
            (options ??= new()).TrackEntities = true;
            return options;
        }
    }
}
