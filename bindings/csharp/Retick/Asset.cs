#nullable enable
using System.Runtime.InteropServices;

namespace Retick
{
    /// <summary>Prefabs, a level, physics or navigation. It never changes. Give it to Game.AddAsset.</summary>
    public abstract class Asset : NativeObject
    {
        private protected Asset() { }

        private protected sealed override int Free(HandleRef owned) => Native.retick_asset_free(owned);
    }
}
