// Coins in Unity 2022.3 or later. This sample has not been run: it is only compiled, against stand-ins for Unity's types.
// Copy it and ../csharp/CoinsGame.cs into a project that has the retick package, and put it on an empty object.
using Retick;
using UnityEngine;

namespace Coins
{
    public sealed class CoinsBehaviour : MonoBehaviour
    {
        public GameObject RunnerPrefab = null!, CoinPrefab = null!;
        public bool IsHost;
        public string Address = "127.0.0.1";
        public ushort Port = 7777;

        private KeyboardGame game = null!;
        private SessionRunner runner = null!;

        private void OnEnable()
        {
            game = new KeyboardGame();
            runner = IsHost
                ? SessionRunner.Host(Transport.EnetListen(Address, Port), game)
                : SessionRunner.Join(Transport.EnetConnect(Address, Port), game);
            Bind(CoinsGame.Runners, RunnerPrefab);
            Bind(CoinsGame.Coins, CoinPrefab);
        }

        private void Update() => runner.Update();

        private void OnDisable()
        {
            runner.Dispose();
            game.Dispose();
        }

        private void Bind(Filter filter, GameObject prefab) => runner.Bind<Position, GameObject>(
            filter,
            (world, entity) => Instantiate(prefab),
            (shown, at) => shown.transform.position = new Vector3(at.X, -at.Y, 0) / 100,
            Destroy);

        private sealed class KeyboardGame : CoinsGame
        {
            protected override Input ReadInput(int player, long tick) => new()
            {
                X = (sbyte)UnityEngine.Input.GetAxisRaw("Horizontal"),
                Y = (sbyte)-UnityEngine.Input.GetAxisRaw("Vertical"),
            };
        }
    }
}
