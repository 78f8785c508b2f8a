using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Retick;

namespace Tests;

/// <summary>
/// A stand-in for Steam's message queue: users have numbers, a message goes to a user on a channel, and one that is not
/// reliable may be lost.
/// </summary>
internal sealed class MessageQueue
{
    private readonly Dictionary<ulong, Queue<(ulong From, int Channel, byte[] Bytes)>> inboxes = new();
    private readonly Random random = new(1);

    public void Send(ulong from, ulong to, int channel, byte[] bytes, bool isReliable)
    {
        if (isReliable || random.Next(10) != 0) { Inbox(to).Enqueue((from, channel, bytes)); }
    }

    public bool TryReceive(ulong user, out (ulong From, int Channel, byte[] Bytes) message) =>
        Inbox(user).TryDequeue(out message);

    private Queue<(ulong, int, byte[])> Inbox(ulong user) => inboxes[user] = inboxes.GetValueOrDefault(user) ?? new();
}

/// <summary>The queue has no connections, so two more channels open and close them.</summary>
internal sealed class QueueCarrier : DiallingCarrier
{
    private const int Hello = 3, Goodbye = 4;

    private readonly MessageQueue queue;
    private readonly ulong self;
    private readonly Dictionary<ulong, ulong> users = new(); // of each connection
    private readonly Queue<TransportEvent> opened = new();
    private ulong lastConnection;

    public QueueCarrier(MessageQueue queue, ulong self, ulong? host = null)
    {
        (this.queue, this.self) = (queue, self);
        if (host != null) { Dial($"{host}"); }
    }

    public Exception? Fault { get; set; }

    public override TransportEvent? Poll(TimeSpan now)
    {
        while (opened.Count == 0 && queue.TryReceive(self, out var message))
        {
            ulong connection = users.LastOrDefault(each => each.Value == message.From).Key;
            if (message.Channel == Hello)
            {
                Open(message.From);
            }
            else if (message.Channel == Goodbye && users.Remove(connection))
            {
                return new(TransportEventKind.Disconnected, connection);
            }
            else if (connection != 0)
            {
                return new(TransportEventKind.Message, connection, (Channel)message.Channel, message.Bytes);
            }
        }
        return opened.TryDequeue(out TransportEvent next) ? next : null;
    }

    public override void Send(ulong connection, Channel channel, ReadOnlySpan<byte> message)
    {
        if (Fault != null) { throw Fault; }
        if (users.TryGetValue(connection, out ulong user))
        {
            queue.Send(self, user, (int)channel, message.ToArray(), isReliable: channel != Channel.Input);
        }
    }

    public override void Disconnect(ulong connection)
    {
        if (users.Remove(connection, out ulong user)) { queue.Send(self, user, Goodbye, [], isReliable: true); }
    }

    public override string AddressOf(ulong connection) => $"{users[connection]}";

    public override ulong? Dial(string address)
    {
        if (!ulong.TryParse(address, NumberStyles.None, CultureInfo.InvariantCulture, out ulong user)) { return null; }
        queue.Send(self, user, Hello, [], isReliable: true);
        return Open(user);
    }

    private ulong Open(ulong user)
    {
        users[++lastConnection] = user;
        opened.Enqueue(new(TransportEventKind.Connected, lastConnection));
        return lastConnection;
    }
}
