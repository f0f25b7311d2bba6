#coding:L1
import zlib
exec(zlib.decompress(bytes('Ì1@\0@Ñ«tƒÁU\ÀRZZàöB,’XÿOÞ -Oa2”¸ƒ0ÁÔÔÒU¤`¸P	ù> —×·Ý9§+Z!J¹ –IÆ76­âbŠÅ­Q"Ï³á—WÉ¬WHßã®]Èç:áïœµ›§1öô¢ã','L1'),-9))