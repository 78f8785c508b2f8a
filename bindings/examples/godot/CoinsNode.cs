// Coins in Godot 4. This sample has not been run: it is only compiled, against stand-ins for Godot's types.
// Copy it and ../csharp/CoinsGame.cs into a project that references the NuGet package, and attach it to a Node2D.
using Godot;
using Retick;

namespace Coins;

public partial class CoinsNode : Node2D
{
    [Export] public PackedScene RunnerScene { get; set; } = null!;
    [Export] public PackedScene CoinScene { get; set; } = null!;
    [Export] public bool IsHost { get; set; }
    [Export] public string Address { get; set; } = "127.0.0.1";
    [Export] public ushort Port { get; set; } = 7777;

    private KeyboardGame game = null!;
    private SessionRunner runner = null!;

    public override void _EnterTree()
    {
        game = new KeyboardGame();
        runner = IsHost
            ? SessionRunner.Host(Transport.EnetListen(Address, Port), game)
            : SessionRunner.Join(Transport.EnetConnect(Address, Port), game);
        Bind(CoinsGame.Runners, RunnerScene);
        Bind(CoinsGame.Coins, CoinScene);
    }

    public override void _Process(double delta) => runner.Update();

    public override void _ExitTree()
    {
        runner.Dispose();
        game.Dispose();
    }

    private void Bind(Filter filter, PackedScene scene) => runner.Bind<Position, Node2D>(
        filter,
        (world, entity) =>
        {
            Node2D node = scene.Instantiate<Node2D>();
            AddChild(node);
            return node;
        },
        (node, at) => node.Position = new Vector2(at.X, at.Y),
        node => node.QueueFree());

    private sealed class KeyboardGame : CoinsGame
    {
        protected override Input ReadInput(int player, long tick) => new()
        {
            X = (sbyte)Godot.Input.GetAxis("ui_left", "ui_right"),
            Y = (sbyte)Godot.Input.GetAxis("ui_up", "ui_down"),
        };
    }
}
