#!/usr/bin/env bash
# Builds a small internet, and runs a command on its server. It must be started by in_own_network, and all that it
# makes goes with that namespace.
#
#   the server     198.18.0.1 and 2001:db8::1, with coturn on port 3478 and its secret in /run/secret
#   home1 to 5     behind ordinary NATs; home5's router also loses 5% of the UDP packets each way
#   home6 and 7    behind NATs that pick random ports
#   home8 and 9    IPv6 only, behind firewalls
set -euo pipefail

if [[ $$ != 1 || $(ip -oneline link | wc -l) != 1 ]]; then
    echo "This runs only in a new namespace: use scripts/internet or scripts/browser." >&2
    exit 2
fi
mount -t tmpfs none /run
# Process ids repeat between these namespaces, and faketime names its shared memory by one.
mount -t tmpfs none /dev/shm
export RETICK_TEST_NETWORK=1
# A proxy of the real network means nothing here.
unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY

ip link set lo up
sysctl -qw net.ipv6.conf.default.accept_dad=0
ip link add wan type bridge
ip address add 198.18.0.1/24 dev wan
ip address add 2001:db8::1/64 dev wan
ip link set wan up
ip route add default dev wan # It leads nowhere, but Firefox offers no address without one.

for n in {1..9}; do
    for space in "router$n" "home$n"; do
        ip netns add "$space"
        ip netns exec "$space" sysctl -qw net.ipv6.conf.default.accept_dad=0
        ip -n "$space" link set lo up
    done
    ip link add "line$n" up master wan type veth peer name wan netns "router$n"
    ip -n "router$n" link add lan up type veth peer name eth0 netns "home$n"
    ip -n "router$n" link set wan up
    ip -n "home$n" link set eth0 up
    ip netns exec "router$n" sysctl -qw net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1
    if ((n <= 7)); then
        ip -n "router$n" address add "198.18.0.1$n/24" dev wan
        ip -n "router$n" address add "192.168.$n.1/24" dev lan
        ip -n "home$n" address add "192.168.$n.2/24" dev eth0
        ip -n "home$n" route add default via "192.168.$n.1"
    else
        ip -n "router$n" address add "2001:db8::1$n/64" dev wan
        ip -n "router$n" address add "2001:db8:$n::1/64" dev lan
        ip -n "router$n" route add "2001:db8:$((17 - n))::/64" via "2001:db8::1$((17 - n))"
        ip -n "home$n" address add "2001:db8:$n::2/64" dev eth0
        ip -n "home$n" route add default via "2001:db8:$n::1"
        ip route add "2001:db8:$n::/64" via "2001:db8::1$n"
    fi
    ip netns exec "router$n" nft -f - <<END
table inet home {
    counter sent {}
    counter received {}
    chain input {
        type filter hook input priority 0
        iifname wan meta l4proto { tcp, udp } drop
    }
    chain forward {
        type filter hook forward priority 0
        meta l4proto udp counter name iifname map { "lan" : "sent", "wan" : "received" }
        meta l4proto udp numgen random mod 100 < $((n == 5 ? 5 : 0)) drop
        iifname wan ct state new drop
    }
}
table ip nat {
    chain out {
        type nat hook postrouting priority 100
        oifname wan masquerade $( ((n < 6)) || echo fully-random)
    }
}
END
done

openssl rand -hex 32 >/run/secret
# The manual's settings, but for this network's addresses.
sed "s/^static-auth-secret=.*/static-auth-secret=$(</run/secret)/" "$(dirname "$0")/../../tools/rooms/debian/turnserver.conf" >/run/turnserver.conf
nft -f "$(dirname "$0")/../../tools/rooms/debian/relay.nft"
turnserver -c /run/turnserver.conf -L 198.18.0.1 -L 2001:db8::1 --pidfile /run/turnserver.pid --db /run/turndb \
    --log-file /run/turnserver.log --simple-log &>/dev/null &
for _ in {1..100}; do
    [[ -z $(ss -Hlun 'sport = 3478') ]] || break
    sleep 0.1
done

"$@"
